/* What the files of GDB's sz32 port share.  docs/abi.md is the specification.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SZ32_TDEP_H
#define SZ32_TDEP_H

/* The instruction table is linked into BFD.  */
extern "C"
{
#include "sz32/isa.h"
}

/* The remote protocol uses these numbers, and so does DWARF up to the PC,
   which is its return address column.  */

enum sz32_regnum
{
  SZ32_FIRST_SCRATCH_REGNUM = 1,
  SZ32_CHAIN_REGNUM = 3,
  SZ32_FIRST_ARG_REGNUM = 4,
  SZ32_LAST_ARG_REGNUM = 7,
  SZ32_DP_REGNUM = ISA_DP,
  SZ32_SP_REGNUM = ISA_SP,
  SZ32_PC_REGNUM = ISA_REGISTERS,
  SZ32_FLAGS_REGNUM,
  SZ32_NUM_REGS
};

constexpr int SZ32_WORD = 4;

/* Read the word of code at ADDRESS into *WORD.  Return false if the target
   has none there.  */

extern bool sz32_read_code (CORE_ADDR address, uint32_t *word);

/* Set up arguments, results and calls from the prompt.  */

extern void sz32_init_calls (struct gdbarch *gdbarch);

/* The unwinder for code without call frame information.  */

extern const struct frame_unwind sz32_frame_unwind;

#endif /* SZ32_TDEP_H */
