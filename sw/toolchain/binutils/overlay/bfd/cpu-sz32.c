/* BFD support for the sz32 architecture.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "sysdep.h"
#include "bfd.h"
#include "libbfd.h"
#include "elf/sz32.h"
#include "cpu-sz32.h"

/* Every tool links with BFD, so the instruction table lives here.  */
#include "sz32/isa.c"

_Static_assert (sizeof (bfd_vma) == 8,
		"results must not depend on the host's word size");

const bfd_arch_info_type bfd_sz32_arch =
{
  .bits_per_word = 32,
  .bits_per_address = 32,
  .bits_per_byte = 8,
  .arch = bfd_arch_sz32,
  .arch_name = "sz32",
  .printable_name = "sz32",
  .section_align_power = 2,
  .the_default = true,
  .compatible = bfd_default_compatible,
  .scan = bfd_default_scan,
  .fill = bfd_arch_default_fill
};

unsigned int
bfd_sz32_cpu_features (const char *name)
{
  if (strcasecmp (name, "mini") == 0)
    return EF_SZ32_BASE;
  if (strcasecmp (name, "classic") == 0 || strcasecmp (name, "swift") == 0)
    return EF_SZ32_FEATURES;
  return 0;
}

const char *
bfd_sz32_feature_name (unsigned int features)
{
#define ISA_FEATURE(NAME, WORD, BIT) \
  if (features & EF_SZ32_##NAME) \
    return WORD;
#include "sz32/table.def"
  return "unknown";
}
