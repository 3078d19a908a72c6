/* What sz32 instructions cost.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#define IN_TARGET_CODE 1

#include "config.h"
#include "system.h"
#include "coretypes.h"
#include "config/sz32/sz32-internal.h"
#include "cfgloop.h"
#include "ifcvt.h"
#include "targhooks.h"

/* Time, in simple instructions, for operands of a usual size.  */

struct sz32_costs
{
  int multiply;
  int multiply_high;
  int divide;
};

static const sz32_costs &
sz32_costs_now (bool speed)
{
  static const sz32_costs size = { 1, 1, 1 };
  static const sz32_costs classic = { 2, 3, 9 };
  static const sz32_costs swift = { 2, 3, 18 };
  return !speed ? size : sz32_tune == SZ32_CPU_SWIFT ? swift : classic;
}

/* The words that it takes to load the constant X.  The linker shortens most
   addresses to one.  */

static int
sz32_constant_words (rtx x)
{
  return CONST_INT_P (x) && !satisfies_constraint_K (x) ? 2 : 1;
}

/* Whether the constant X can be an operand of the operation OUTER.  */

static bool
sz32_immediate_p (rtx x, int outer)
{
  switch (outer)
    {
    case AND:
      return and_operand (x, SImode);
    case PLUS: case MINUS: case IOR: case XOR: case MULT: case COMPARE:
      return satisfies_constraint_I (x);
    case ASHIFT: case LSHIFTRT: case ASHIFTRT: case ROTATE: case ROTATERT:
    case ZERO_EXTRACT:
      return CONST_INT_P (x);
    default:
      return (GET_RTX_CLASS (outer) == RTX_COMPARE
	      || GET_RTX_CLASS (outer) == RTX_COMM_COMPARE)
	     && satisfies_constraint_J (x);
    }
}

/* Return operand X of the operation OUTER, less what OUTER does for free.  */

static rtx
sz32_strip_free_part (rtx x, rtx_code outer)
{
  if (outer == AND && GET_CODE (x) == NOT)
    x = XEXP (x, 0);
  if (!BINARY_P (x) || !CONST_INT_P (XEXP (x, 1)))
    return x;

  HOST_WIDE_INT count = INTVAL (XEXP (x, 1));
  if (outer == PLUS || outer == MINUS)
    {
      if ((GET_CODE (x) == ASHIFT && IN_RANGE (count, 1, 3))
	  || (GET_CODE (x) == MULT && IN_RANGE (exact_log2 (count), 1, 3)))
	return XEXP (x, 0);
    }
  else if (shift_operator (x, SImode))
    return XEXP (x, 0);
  return x;
}

/* The cost of X, an addition, a subtraction or logic on words.  */

static int
sz32_alu_cost (rtx x, bool speed)
{
  rtx_code code = GET_CODE (x);
  rtx a = XEXP (x, 0), b = XEXP (x, 1);
  int cost = COSTS_N_INSNS (1);
  if (!TARGET_EXT)
    ;
  else if (code == MINUS)
    b = CONST_INT_P (a) ? b : sz32_strip_free_part (b, code);
  else if (!CONST_INT_P (b) || (code == AND && satisfies_constraint_M (b)))
    a = sz32_strip_free_part (a, code);

  /* mac adds for free.  */
  if (code == PLUS && GET_CODE (a) == MULT && REG_P (XEXP (a, 1))
      && TARGET_MUL && !CONST_INT_P (b))
    cost = 0;
  return (cost + rtx_cost (a, SImode, code, 0, speed)
	  + rtx_cost (b, SImode, code, 1, speed));
}

/* Implement TARGET_RTX_COSTS.  */

bool
sz32_rtx_costs (rtx x, machine_mode mode, int outer, int, int *total,
		bool speed)
{
  const sz32_costs &costs = sz32_costs_now (speed);
  const int library_call = speed ? 40 : 3;
  int words = MAX (CEIL (GET_MODE_SIZE (mode), UNITS_PER_WORD), 1);
  if (FLOAT_MODE_P (mode) && ARITHMETIC_P (x))
    {
      *total = COSTS_N_INSNS (library_call * words);
      return false;
    }

  switch (GET_CODE (x))
    {
    case CONST_INT:
    case CONST:
    case SYMBOL_REF:
    case LABEL_REF:
      *total = (sz32_immediate_p (x, outer) ? 0
		: COSTS_N_INSNS (sz32_constant_words (x)));
      if (outer == SET && satisfies_constraint_K (x))
	*total = 0;
      return true;

    case MEM:
      *total = COSTS_N_INSNS (words);
      if (memory_address_p (mode, XEXP (x, 0)))
	return true;
      return false;

    case ZERO_EXTEND:
    case SIGN_EXTEND:
      *total = COSTS_N_INSNS (words - MEM_P (XEXP (x, 0)));
      return false;

    case PLUS: case MINUS: case AND: case IOR: case XOR:
      *total = words == 1 ? sz32_alu_cost (x, speed) : COSTS_N_INSNS (words);
      return words == 1;

    case ASHIFT: case LSHIFTRT: case ASHIFTRT: case ROTATE: case ROTATERT:
      *total = COSTS_N_INSNS (words == 1 ? 1
			      : CONST_INT_P (XEXP (x, 1)) ? 3 : 8);
      return false;

    case TRUNCATE:
      if (GET_CODE (XEXP (x, 0)) != LSHIFTRT
	  || GET_CODE (XEXP (XEXP (x, 0), 0)) != MULT)
	return false;
      *total = COSTS_N_INSNS (TARGET_MUL ? costs.multiply_high : library_call);
      return true;

    case MULT:
      if (!TARGET_MUL)
	*total = COSTS_N_INSNS (library_call * words);
      else if (words == 1)
	*total = COSTS_N_INSNS (costs.multiply);
      else if (GET_CODE (XEXP (x, 0)) == ZERO_EXTEND
	       || GET_CODE (XEXP (x, 0)) == SIGN_EXTEND)
	{
	  *total = COSTS_N_INSNS (costs.multiply + costs.multiply_high);
	  return true;
	}
      else
	*total = COSTS_N_INSNS (3 * costs.multiply + costs.multiply_high);
      return false;

    case DIV: case UDIV: case MOD: case UMOD:
      *total = COSTS_N_INSNS (TARGET_DIV && words == 1 ? costs.divide
			      : library_call * (speed ? 2 : 1));
      return false;

    default:
      return false;
    }
}

/* Implement TARGET_INSN_COST.  */

int
sz32_insn_cost (rtx_insn *insn, bool speed)
{
  if (recog_memoized (insn) < 0)
    return 0;

  const sz32_costs &costs = sz32_costs_now (speed);
  rtx set = single_set (insn);
  if (!TARGET_EXT || !set
      || GET_MODE_SIZE (GET_MODE (SET_DEST (set))) > UNITS_PER_WORD)
    return pattern_cost (PATTERN (insn), speed);
  if (CONSTANT_P (SET_SRC (set)))
    return COSTS_N_INSNS (sz32_constant_words (SET_SRC (set)));

  switch (GET_CODE (SET_SRC (set)))
    {
    case PLUS:
      if (GET_CODE (XEXP (SET_SRC (set), 0)) != MULT)
	return COSTS_N_INSNS (1);
      /* Fall through.  */
    case MULT:
      return COSTS_N_INSNS (costs.multiply);
    case TRUNCATE:
      return COSTS_N_INSNS (costs.multiply_high);
    case DIV: case UDIV: case MOD: case UMOD:
      return COSTS_N_INSNS (costs.divide);
    default:
      return COSTS_N_INSNS (1);
    }
}

/* Implement TARGET_ADDRESS_COST.  Every form takes the same time.  */

int
sz32_address_cost (rtx, machine_mode, addr_space_t, bool)
{
  return 0;
}

/* Implement TARGET_MEMORY_MOVE_COST, where a move between registers is 2.  */

int
sz32_memory_move_cost (machine_mode mode, reg_class_t, bool)
{
  return 4 * CEIL (GET_MODE_SIZE (mode), UNITS_PER_WORD);
}

/* Implement TARGET_NOCE_CONVERSION_PROFITABLE_P.  GCC prices the branch that
   SEQ would replace as two instructions.  It is one, and on swift it is one
   more when it is mispredicted.  */

bool
sz32_noce_conversion_profitable_p (rtx_insn *seq, noce_if_info *info)
{
  bool may_miss = (info->speed_p && sz32_tune == SZ32_CPU_SWIFT
		   && !predictable_edge_p (EDGE_SUCC (info->test_bb, 0)));
  return (seq_cost (seq, info->speed_p) + (may_miss ? 0 : COSTS_N_INSNS (1))
	  <= info->original_cost);
}

/* Implement MOVE_RATIO: fewer pieces than this are copied one by one.  */

unsigned int
sz32_move_ratio (bool speed)
{
  return speed ? 9 : 3;
}

/* Implement TARGET_USE_BY_PIECES_INFRASTRUCTURE_P.  Register lists copy three
   or more aligned words better.  */

bool
sz32_use_by_pieces_p (unsigned HOST_WIDE_INT size, unsigned int alignment,
		      by_pieces_operation operation, bool speed)
{
  if (operation == MOVE_BY_PIECES && alignment >= BITS_PER_WORD
      && size >= 3 * UNITS_PER_WORD)
    return false;
  return default_use_by_pieces_infrastructure_p (size, alignment, operation,
						 speed);
}

/* Implement CLEAR_RATIO and SET_RATIO.  */

unsigned int
sz32_clear_ratio (bool speed)
{
  return speed ? 17 : 5;
}

/* Implement TARGET_PREDICT_DOLOOP_P.  */

bool
sz32_predict_doloop_p (class loop *loop)
{
  return TARGET_EXT && !loop->inner;
}

/* Implement TARGET_CAN_USE_DOLOOP_P.  */

bool
sz32_can_use_doloop_p (const widest_int &, const widest_int &,
		       unsigned int depth, bool)
{
  return depth == 1;
}
