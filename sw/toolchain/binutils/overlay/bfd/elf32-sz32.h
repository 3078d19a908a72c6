/* What the parts of the sz32 ELF linker share.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef ELF32_SZ32_H
#define ELF32_SZ32_H

/* The linker's command line.  */
struct sz32_link_options
{
  /* What the chosen core has.  */
  unsigned int features;
  /* Whether `la' may become one word.  */
  bool shorten;
};

/* Returns false if the output is not sz32 ELF.  */
extern bool bfd_elf32_sz32_set_options (struct bfd_link_info *,
					struct sz32_link_options);

/* The rest is private to BFD.  */

#define SZ32_DATA_POINTER "__data_pointer"

/* How a section's bytes move; see elf32-sz32-relax.c.  */
struct sz32_layout;

struct sz32_section_data
{
  struct bfd_elf_section_data elf;
  struct sz32_layout *layout;
};

struct sz32_link_hash_table
{
  struct elf_link_hash_table elf;
  struct sz32_link_options options;
  /* The section whose turn to be relaxed stands for the whole program's.  */
  asection *leader;
  struct sz32_layout *layouts;
  unsigned int rounds;
};

static inline struct sz32_link_hash_table *
sz32_hash_table (const struct bfd_link_info *info)
{
  if (!is_elf_hash_table (info->hash)
      || elf_hash_table_id (elf_hash_table (info)) != SZ32_ELF_DATA)
    return NULL;
  return (struct sz32_link_hash_table *) info->hash;
}

static inline bool
is_sz32_elf (const bfd *abfd)
{
  return (abfd != NULL
	  && bfd_get_flavour (abfd) == bfd_target_elf_flavour
	  && elf_tdata (abfd) != NULL
	  && elf_object_id (abfd) == SZ32_ELF_DATA);
}

/* The address in the output of what is now OFFSET bytes into SEC.  */

static inline uint32_t
sz32_output_address (const asection *sec, bfd_vma offset)
{
  return sec->output_section->vma + sec->output_offset + offset;
}

extern bool _bfd_sz32_relax_section (bfd *, asection *,
				     struct bfd_link_info *, bool *);
extern bool _bfd_sz32_data_pointer (struct bfd_link_info *, uint32_t *);
extern bfd_vma _bfd_sz32_new_offset (const asection *, bfd_vma);
extern bfd_signed_vma _bfd_sz32_new_distance (const asection *, bfd_vma,
					      bfd_vma);
extern bool _bfd_sz32_la_is_short (const asection *, bfd_vma);
extern unsigned int _bfd_sz32_short_la (struct bfd_link_info *, uint32_t,
					uint32_t *);
extern bool _bfd_sz32_use_veneer (const asection *, const Elf_Internal_Rela *,
				  uint32_t, uint32_t *);
extern void _bfd_sz32_rearrange (const asection *, bfd_byte *);

#endif /* ELF32_SZ32_H */
