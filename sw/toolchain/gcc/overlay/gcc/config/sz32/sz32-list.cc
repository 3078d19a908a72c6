/* Recognizing and printing the instructions with a register list.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#define IN_TARGET_CODE 1

#include "config.h"
#include "system.h"
#include "coretypes.h"
#include "config/sz32/sz32-internal.h"

/* Add the load or store SET to the end of LIST.  Return false if it does not
   continue LIST, or is no plain move of a word.  */

static bool
sz32_extend_list (rtx set, sz32_list *list)
{
  if (GET_CODE (set) != SET)
    return false;
  bool load = MEM_P (SET_SRC (set));
  rtx reg = load ? SET_DEST (set) : SET_SRC (set);
  rtx mem = load ? SET_SRC (set) : SET_DEST (set);
  if (!REG_P (reg) || REGNO (reg) >= SP_REGNUM || GET_MODE (reg) != SImode
      || !MEM_P (mem) || MEM_VOLATILE_P (mem))
    return false;

  poly_int64 offset;
  rtx base = strip_offset (XEXP (mem, 0), &offset);
  if (!REG_P (base))
    return false;

  if (list->registers == 0)
    *list = { load, 0, base, offset };
  else if (load != list->load
	   || REGNO (base) != REGNO (list->base)
	   || offset != list->offset + list->size ()
	   || list->registers >> REGNO (reg) != 0)
    return false;
  list->registers |= 1U << REGNO (reg);
  return true;
}

/* Describe PATTERN in *LIST, if it is a load or store of a word, or a
   PARALLEL that is a list of them from element FIRST on.  */

bool
sz32_parse_list (rtx pattern, int first, sz32_list *list)
{
  *list = {};
  if (GET_CODE (pattern) != PARALLEL)
    return sz32_extend_list (pattern, list);
  for (int i = first; i < XVECLEN (pattern, 0); i++)
    if (!sz32_extend_list (XVECEXP (pattern, 0, i), list))
      return false;
  return true;
}

/* Whether PATTERN is an ldm (if LOAD) or an stm.  */

bool
sz32_list_p (rtx pattern, bool load)
{
  sz32_list list;
  return (sz32_parse_list (pattern, 0, &list)
	  && list.load == load
	  && SZ32_LIST_OFFSET_P (list.offset));
}

/* A push or pop is a PARALLEL of the change to R15, a clobber of memory and
   the list; popret has a return before those.  Describe it in *LIST and
   *AMOUNT, the change to R15.  */

static bool
sz32_parse_stack_list (rtx pattern, sz32_list *list, HOST_WIDE_INT *amount)
{
  int first = ANY_RETURN_P (XVECEXP (pattern, 0, 0));
  if (XVECLEN (pattern, 0) < first + 2)
    return false;
  rtx set = XVECEXP (pattern, 0, first);
  poly_int64 offset;
  if (GET_CODE (set) != SET
      || SET_DEST (set) != stack_pointer_rtx
      || strip_offset (SET_SRC (set), &offset) != stack_pointer_rtx)
    return false;
  *amount = offset;
  return sz32_parse_list (pattern, first + 2, list);
}

/* Whether PATTERN is a pop (if LOAD) or a push, and returns or not.  */

bool
sz32_stack_list_p (rtx pattern, bool load, bool returns)
{
  sz32_list list;
  HOST_WIDE_INT amount;
  if (!sz32_parse_stack_list (pattern, &list, &amount)
      || returns != ANY_RETURN_P (XVECEXP (pattern, 0, 0))
      || !IN_RANGE (load ? -amount : amount, 1, SZ32_MAX_PUSH))
    return false;
  return (list.registers == 0
	  || (list.load == load
	      && list.base == stack_pointer_rtx
	      && list.offset == UNITS_PER_WORD + (load ? amount : 0)));
}

/* Holds any list as text.  */
typedef char list_text[80];

static const char *
sz32_list_text (unsigned int registers, list_text text)
{
  char *end = text;
  *end++ = '{';
  while (registers)
    {
      int first = ctz_hwi (registers);
      int count = ctz_hwi (~(registers >> first));
      registers &= ~0U << (first + count);
      end += sprintf (end, "%s", reg_names[first]);
      if (count > 1)
	end += sprintf (end, "-%s", reg_names[first + count - 1]);
      if (registers)
	end += sprintf (end, ", ");
    }
  strcpy (end, "}");
  return text;
}

static void
sz32_print_transfer (const sz32_list &list)
{
  list_text names;
  char text[sizeof names + 16];
  rtx mem = gen_rtx_MEM (SImode, plus_constant (Pmode, list.base, list.offset));
  sprintf (text, list.load ? "ldm\t%%0, %s" : "stm\t%s, %%0",
	   sz32_list_text (list.registers, names));
  output_asm_insn (text, &mem);
}

/* Output PATTERN, an ldm or stm.  */

const char *
sz32_output_list (rtx pattern)
{
  sz32_list list;
  sz32_parse_list (pattern, 0, &list);
  sz32_print_transfer (list);
  return "";
}

/* Output PATTERN, a push or pop, as MNEMONIC.  */

const char *
sz32_output_stack_list (const char *mnemonic, rtx pattern)
{
  sz32_list list = {};
  HOST_WIDE_INT amount = 0;
  sz32_parse_stack_list (pattern, &list, &amount);

  list_text names;
  char text[sizeof names + 16];
  rtx frame = GEN_INT (abs_hwi (amount));
  sprintf (text, "%s\t%s%s", mnemonic, sz32_list_text (list.registers, names),
	   INTVAL (frame) == list.size () ? "" : ", %0");
  output_asm_insn (text, &frame);
  return "";
}

/* Output the "block_move" pattern.  */

const char *
sz32_output_block_move (rtx *operands)
{
  int words = INTVAL (operands[2]);
  for (int done = 0; done < words; done += 4)
    {
      unsigned int registers = 0;
      for (int i = 0; i < MIN (words - done, 4); i++)
	registers |= 1U << REGNO (operands[3 + i]);
      int offset = done * UNITS_PER_WORD;
      sz32_print_transfer ({ true, registers, operands[1], offset });
      sz32_print_transfer ({ false, registers, operands[0], offset });
    }
  return "";
}
