/* sz32 support for ELF: relocation types and header flags.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef _ELF_SZ32_H
#define _ELF_SZ32_H

#include "elf/reloc-macros.h"

START_RELOC_NUMBERS (elf_sz32_reloc_type)
  RELOC_NUMBER (R_SZ32_NONE, 0)
  RELOC_NUMBER (R_SZ32_32, 1)
  RELOC_NUMBER (R_SZ32_16, 2)
  RELOC_NUMBER (R_SZ32_8, 3)
  RELOC_NUMBER (R_SZ32_32_PCREL, 4)

  /* Instruction fields.  */
  RELOC_NUMBER (R_SZ32_REL24, 5)
  RELOC_NUMBER (R_SZ32_REL12, 6)
  RELOC_NUMBER (R_SZ32_IMM24, 7)
  RELOC_NUMBER (R_SZ32_IMM17, 8)
  RELOC_NUMBER (R_SZ32_OFF16, 9)
  RELOC_NUMBER (R_SZ32_DP_IMM17, 10)
  RELOC_NUMBER (R_SZ32_DP_OFF16, 11)

  /* Places where the linker may remove bytes: an `ldi' that it may shorten,
     and padding.  */
  RELOC_NUMBER (R_SZ32_LA, 12)
  RELOC_NUMBER (R_SZ32_ALIGN, 13)

  /* A distance across such places.  The field holds it as assembled, so only
     a linker that removes bytes has anything to do.  A SPAN names the address
     that was subtracted, and the unit; the DIFF straight after it names the
     other address, and the width of the field.  */
  RELOC_NUMBER (R_SZ32_SPAN, 14)
  RELOC_NUMBER (R_SZ32_SPAN_WORDS, 15)
  RELOC_NUMBER (R_SZ32_DIFF8, 16)
  RELOC_NUMBER (R_SZ32_DIFF16, 17)
  RELOC_NUMBER (R_SZ32_DIFF32, 18)
  RELOC_NUMBER (R_SZ32_DIFF_ULEB128, 19)
END_RELOC_NUMBERS (R_SZ32_max)

#define SZ32_IS_DISTANCE_RELOC(TYPE) \
  ((TYPE) >= R_SZ32_SPAN && (TYPE) <= R_SZ32_DIFF_ULEB128)

/* The addend of R_SZ32_ALIGN holds a power of two, and the number of bytes of
   padding that follow.  If they are too few to reach the boundary, they all
   go.  With no bytes at all, it marks the start of an aligned section, which
   `ld -r' may put behind code that shrinks.  */
#define SZ32_ALIGN_ADDEND(POWER, BYTES) ((BYTES) / 4 * 32 + (POWER))
#define SZ32_ALIGN_POWER(ADDEND) ((ADDEND) % 32)
#define SZ32_ALIGN_BYTES(ADDEND) ((ADDEND) / 32 * 4)

/* e_flags is a feature word: it has the bit of each feature in use.  */
enum
{
#define ISA_FEATURE(NAME, WORD, BIT) EF_SZ32_##NAME = 1 << (BIT),
#include "sz32/table.def"
  EF_SZ32_FEATURES = 0
#define ISA_FEATURE(NAME, WORD, BIT) | EF_SZ32_##NAME
#include "sz32/table.def"
};

#endif /* _ELF_SZ32_H */
