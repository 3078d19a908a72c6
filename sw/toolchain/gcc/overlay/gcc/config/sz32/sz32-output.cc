/* Operands and instructions of sz32 as assembly.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#define IN_TARGET_CODE 1

#include "config.h"
#include "system.h"
#include "coretypes.h"
#include "config/sz32/sz32-internal.h"

/* Print SHIFT, a register shifted or rotated by a constant.  */

static void
sz32_print_shifted (FILE *file, rtx shift)
{
  rtx_code code = GET_CODE (shift);
  int count = INTVAL (XEXP (shift, 1));
  fprintf (file, "%s %s %d", reg_names[REGNO (XEXP (shift, 0))],
	   (code == ASHIFT ? "lsl" : code == LSHIFTRT ? "lsr"
	    : code == ASHIFTRT ? "asr" : "ror"),
	   code == ROTATE ? -count & 31 : count);
}

/* Implement TARGET_PRINT_OPERAND.  The modifiers are:

   C	a comparison, as a condition (the assembler has GCC's names)
   N	the opposite condition
   T	an equality, as "none" or "any"
   S	a shifted register
   L	the low word of a register pair
   c	a constant, without its "#"
   x	a constant, in hexadecimal  */

void
sz32_print_operand (FILE *file, rtx x, int modifier)
{
  if (modifier == 0 && REG_P (x))
    fputs (reg_names[REGNO (x)], file);
  else if (modifier == 0 && MEM_P (x))
    output_address (GET_MODE (x), XEXP (x, 0));
  else if (modifier == 0 && CONSTANT_P (x))
    {
      fputc ('#', file);
      output_addr_const (file, x);
    }
  else if (modifier == 'c' && CONSTANT_P (x))
    output_addr_const (file, x);
  else if (modifier == 'C' && COMPARISON_P (x))
    fputs (GET_RTX_NAME (GET_CODE (x)), file);
  else if (modifier == 'N' && COMPARISON_P (x))
    fputs (GET_RTX_NAME (reverse_condition (GET_CODE (x))), file);
  else if (modifier == 'T' && COMPARISON_P (x))
    fputs (GET_CODE (x) == EQ ? "none" : "any", file);
  else if (modifier == 'S' && shift_operator (x, SImode))
    sz32_print_shifted (file, x);
  else if (modifier == 'L' && REG_P (x) && REG_NREGS (x) == 2)
    fputs (reg_names[REGNO (x) + 1], file);
  else if (modifier == 'x' && CONST_INT_P (x))
    fprintf (file, "#%#x", (uint32_t) INTVAL (x));
  else
    output_operand_lossage ("invalid operand, or operand modifier");
}

/* Print the address SUM, a PLUS, without its brackets.  */

static void
sz32_print_sum (FILE *file, rtx sum)
{
  rtx base = XEXP (sum, 0), added = XEXP (sum, 1);
  if (GET_CODE (base) == MULT)
    std::swap (base, added);

  fputs (reg_names[REGNO (base)], file);
  if (CONST_INT_P (added))
    fprintf (file, " %c %d", INTVAL (added) < 0 ? '-' : '+',
	     (int) abs_hwi (INTVAL (added)));
  else if (REG_P (added))
    fprintf (file, " + %s", reg_names[REGNO (added)]);
  else
    fprintf (file, " + %s lsl %d", reg_names[REGNO (XEXP (added, 0))],
	     exact_log2 (INTVAL (XEXP (added, 1))));
}

/* Print X, an address for MODE that changes its register.  */

static void
sz32_print_stepping (FILE *file, machine_mode mode, rtx x)
{
  rtx_code code = GET_CODE (x);
  int size = GET_MODE_SIZE (mode);
  rtx step = (code == PRE_MODIFY || code == POST_MODIFY ? XEXP (XEXP (x, 1), 1)
	      : GEN_INT (code == PRE_INC || code == POST_INC ? size : -size));
  bool before = code == PRE_INC || code == PRE_DEC || code == PRE_MODIFY;

  fprintf (file, before ? "[%s += " : "[%s] += ",
	   reg_names[REGNO (XEXP (x, 0))]);
  if (REG_P (step))
    fputs (reg_names[REGNO (step)], file);
  else
    output_addr_const (file, step);
  if (before)
    fputc (']', file);
}

/* Implement TARGET_PRINT_OPERAND_ADDRESS.  */

void
sz32_print_operand_address (FILE *file, machine_mode mode, rtx x)
{
  if (GET_RTX_CLASS (GET_CODE (x)) == RTX_AUTOINC)
    {
      sz32_print_stepping (file, mode, x);
      return;
    }

  fputc ('[', file);
  if (REG_P (x))
    fputs (reg_names[REGNO (x)], file);
  else if (sz32_small_data_p (x))
    {
      fprintf (file, "%s + %%dp(", reg_names[DP_REGNUM]);
      output_addr_const (file, x);
      fputc (')', file);
    }
  else if (GET_CODE (x) == PLUS && memory_address_p (QImode, x))
    sz32_print_sum (file, x);
  else
    output_operand_lossage ("invalid address");
  fputc (']', file);
}

/* Return the template of a branch on the comparison OPERANDS[0].  */

const char *
sz32_output_branch (rtx *operands)
{
  /* The assembler turns "> n" into ">= n + 1", which must not wrap.  */
  if (operands[2] == constm1_rtx && GET_CODE (operands[0]) == GTU)
    return "";
  if (operands[2] == constm1_rtx && GET_CODE (operands[0]) == LEU)
    return "bra\t%l3";
  return "b%C0\t%1, %2, %l3";
}

/* Output TO = (FROM rotated right by COUNT) & MASK.  */

const char *
sz32_output_rotm (rtx to, rtx from, int count, HOST_WIDE_INT mask)
{
  rtx operands[] = { from, GEN_INT (count & 31), GEN_INT (mask), to };
  output_asm_insn ("rotm\t%0, %1, %x2, %3", operands);
  return "";
}
