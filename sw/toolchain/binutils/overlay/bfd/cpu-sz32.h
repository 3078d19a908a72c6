/* The sz32 cores and their features, for the assembler and the linker.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef CPU_SZ32_H
#define CPU_SZ32_H

#include "sz32/isa.h"

#define SZ32_CPU_NAMES "mini, classic or swift"

/* The word that pads code: `mov r0, r0', which keeps the flags.  */
#define SZ32_NOP (isa_insns[ISA_MOV].match)

/* The BFD code for an ELF relocation type.  */
#define SZ32_RELOC_CODE(TYPE) \
  ((bfd_reloc_code_real_type) (BFD_RELOC_UNUSED + 1 + (TYPE)))

/* The feature word of the core called NAME, or 0 if there is none.  */
extern unsigned int bfd_sz32_cpu_features (const char *name);

/* The name of the lowest feature in FEATURES.  */
extern const char *bfd_sz32_feature_name (unsigned int features);

#endif /* CPU_SZ32_H */
