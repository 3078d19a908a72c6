/* A late pass that makes one sz32 instruction of several.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#define IN_TARGET_CODE 1

#include "config.h"
#include "system.h"
#include "coretypes.h"
#include "config/sz32/sz32-internal.h"
#include "alias.h"
#include "cfgrtl.h"
#include "context.h"
#include "dce.h"
#include "rtl-iter.h"
#include "tree-pass.h"
#include "valtrack.h"

/* Two moves become a mov2, and loads or stores of neighbouring words become
   an ldm or stm.  The two may lie some way apart in their block, if one can
   be moved to the other.  */

namespace {

/* How many instructions ahead to look for a partner.  */
const unsigned int window = 12;

/* The registers and memory that an instruction touches.  */

class footprint
{
public:
  explicit footprint (rtx_insn *);
  bool conflicts_with (const footprint &) const;

private:
  static void note_store (rtx, const_rtx, void *);

  HARD_REG_SET m_mentioned, m_written;
  auto_vec<const_rtx, 16> m_accesses, m_stores;
};

void
footprint::note_store (rtx x, const_rtx, void *data)
{
  if (MEM_P (x))
    static_cast<footprint *> (data)->m_stores.safe_push (x);
}

footprint::footprint (rtx_insn *insn)
{
  CLEAR_HARD_REG_SET (m_mentioned);
  find_all_hard_regs (PATTERN (insn), &m_mentioned);
  find_all_hard_reg_sets (insn, &m_written, false);
  note_stores (insn, note_store, this);

  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, PATTERN (insn), NONCONST)
    if (MEM_P (*iter))
      m_accesses.safe_push (*iter);
    else if (GET_RTX_CLASS (GET_CODE (*iter)) == RTX_AUTOINC)
      find_all_hard_regs (XEXP (*iter, 0), &m_written);
}

/* Whether the order of the two instructions matters.  */

bool
footprint::conflicts_with (const footprint &other) const
{
  for (int turn = 0; turn < 2; turn++)
    {
      const footprint &writer = turn ? other : *this;
      const footprint &user = turn ? *this : other;
      if (hard_reg_set_intersect_p (writer.m_written, user.m_mentioned))
	return true;
      for (const_rtx store : writer.m_stores)
	for (const_rtx access : user.m_accesses)
	  if (MEM_VOLATILE_P (store) || MEM_VOLATILE_P (access)
	      || output_dependence (store, access))
	    return true;
    }
  return false;
}

/* Whether nothing may be merged with INSN or moved across it.  */

bool
barrier_p (rtx_insn *insn)
{
  return (!NONJUMP_INSN_P (insn)
	  || RTX_FRAME_RELATED_P (insn)
	  || volatile_insn_p (PATTERN (insn))
	  || asm_noperands (PATTERN (insn)) >= 0
	  || reg_set_p (stack_pointer_rtx, insn)
	  || can_throw_internal (insn));
}

/* Whether INSN can cross all that lies between FIRST and LAST.  */

bool
can_cross_p (rtx_insn *insn, rtx_insn *first, rtx_insn *last)
{
  footprint moved (insn);
  for (rtx_insn *other = next_nonnote_nondebug_insn (first); other != last;
       other = next_nonnote_nondebug_insn (other))
    if (moved.conflicts_with (footprint (other)))
      return false;
  return true;
}

/* INSN has crossed the debug instructions between FIRST and LAST.  Make those
   that it misleads say nothing.  */

void
reset_crossed_debug_insns (rtx_insn *insn, rtx_insn *first, rtx_insn *last)
{
  footprint moved (insn);
  for (rtx_insn *other = first; other != last; other = NEXT_INSN (other))
    if (DEBUG_BIND_INSN_P (other) && moved.conflicts_with (footprint (other)))
      {
	INSN_VAR_LOCATION_LOC (other) = gen_rtx_UNKNOWN_VAR_LOC ();
	df_insn_rescan_debug_internal (other);
      }
}

/* If PATTERN copies a register or a constant that suits mov2, set *TO and
   *FROM to its operands, as words.  */

bool
simple_move_p (rtx pattern, rtx *to, rtx *from)
{
  if (GET_CODE (pattern) != SET
      || !REG_P (SET_DEST (pattern)) || REGNO (SET_DEST (pattern)) >= SP_REGNUM)
    return false;
  *to = gen_rtx_REG (SImode, REGNO (SET_DEST (pattern)));
  *from = SET_SRC (pattern);
  if (REG_P (*from))
    *from = gen_rtx_REG (SImode, REGNO (*from));
  return REG_P (*from) || satisfies_constraint_O (*from);
}

/* Return a mov2 that does what FIRST and then SECOND do, or null.  */

rtx
merge_moves (rtx first, rtx second)
{
  rtx to1, from1, to2, from2;
  if (!simple_move_p (first, &to1, &from1)
      || !simple_move_p (second, &to2, &from2)
      || REGNO (to1) == REGNO (to2))
    return NULL_RTX;

  /* mov2 reads both sources before it writes.  */
  if (rtx_equal_p (from2, to1))
    from2 = from1;
  if (REG_P (from1))
    return gen_move_pair (to1, from1, to2, from2);
  if (REG_P (from2))
    return gen_move_pair (to2, from2, to1, from1);
  return NULL_RTX;
}

/* Likewise an ldm or stm.  */

rtx
merge_transfers (rtx first, rtx second)
{
  sz32_list a, b;
  if (!sz32_parse_list (first, 0, &a) || !sz32_parse_list (second, 0, &b)
      || (a.load && (a.registers & (1U << REGNO (a.base)))))
    return NULL_RTX;
  if (b.offset < a.offset)
    std::swap (first, second);

  auto_vec<rtx, 16> sets;
  for (rtx part : { first, second })
    if (GET_CODE (part) == SET)
      sets.safe_push (part);
    else
      for (int i = 0; i < XVECLEN (part, 0); i++)
	sets.safe_push (XVECEXP (part, 0, i));
  rtx merged = gen_rtx_PARALLEL (VOIDmode, gen_rtvec_v (sets.length (),
							sets.address ()));
  return sz32_list_p (merged, a.load) ? copy_rtx (merged) : NULL_RTX;
}

/* Merge FIRST with the later instruction SECOND, if that can be done, and
   return the result.  */

rtx_insn *
try_merge (rtx_insn *first, rtx_insn *second)
{
  rtx merged = merge_moves (PATTERN (first), PATTERN (second));
  if (!merged)
    merged = merge_transfers (PATTERN (first), PATTERN (second));
  if (!merged)
    return NULL;

  rtx_insn *stays = first, *moves = second;
  if (!can_cross_p (moves, first, second))
    {
      std::swap (stays, moves);
      if (!can_cross_p (moves, first, second))
	return NULL;
    }
  reset_crossed_debug_insns (moves, first, second);
  rtx_insn *result = emit_insn_before_setloc (merged, stays,
					      INSN_LOCATION (stays));
  delete_insn (stays);
  delete_insn (moves);
  return result;
}

/* The instructions after INSN that are worth a look.  */

auto_vec<rtx_insn *>
followers (rtx_insn *insn)
{
  auto_vec<rtx_insn *> found (window);
  rtx_insn *end = NEXT_INSN (BB_END (BLOCK_FOR_INSN (insn)));
  for (rtx_insn *other = NEXT_INSN (insn);
       other != end && found.length () < window; other = NEXT_INSN (other))
    if (NONDEBUG_INSN_P (other))
      {
	if (barrier_p (other))
	  break;
	found.quick_push (other);
      }
  return found;
}

/* Merge INSN with one of the instructions after it.  */

bool
merge_forward (rtx_insn *insn)
{
  for (rtx_insn *other : followers (insn))
    if (try_merge (insn, other))
      return true;
  return false;
}

/* If INSN copies a register, make the moves and stores after it read the
   original, so that the copy may die.  GCC's own pass misses the halves of a
   big-endian register pair, and so every result of soft floating point.  */

void
forward_copy (rtx_insn *insn)
{
  rtx to, from;
  if (!simple_move_p (PATTERN (insn), &to, &from) || !REG_P (from)
      || GET_MODE (SET_DEST (PATTERN (insn))) != SImode)
    return;

  for (rtx_insn *other : followers (insn))
    {
      rtx set = PATTERN (other);
      if (GET_CODE (set) == SET && rtx_equal_p (SET_SRC (set), to)
	  && !side_effects_p (SET_DEST (set)))
	validate_change (other, &SET_SRC (set), from, false);
      if (reg_set_p (to, other) || reg_set_p (from, other))
	return;
    }
}

void
merge_block (basic_block bb)
{
  rtx_insn *insn = BB_HEAD (bb);
  while (insn != NEXT_INSN (BB_END (bb)))
    {
      /* A block starts with a note, so there always is a predecessor.  */
      rtx_insn *previous = PREV_INSN (insn);
      if (NONDEBUG_INSN_P (insn) && !barrier_p (insn) && merge_forward (insn))
	insn = previous;
      insn = NEXT_INSN (insn);
    }
}

const pass_data pass_data_sz32_merge =
{
  RTL_PASS, "sz32_merge", OPTGROUP_NONE, TV_MACH_DEP, 0, 0, 0, 0,
  TODO_df_finish
};

class pass_sz32_merge : public rtl_opt_pass
{
public:
  pass_sz32_merge (gcc::context *context)
    : rtl_opt_pass (pass_data_sz32_merge, context)
  {}

  bool gate (function *) final override
  {
    return TARGET_EXT && flag_peephole2;
  }

  unsigned int execute (function *fun) final override
  {
    basic_block bb;
    rtx_insn *insn;
    FOR_EACH_BB_FN (bb, fun)
      FOR_BB_INSNS (bb, insn)
	if (NONJUMP_INSN_P (insn))
	  forward_copy (insn);
    run_fast_dce ();

    init_alias_analysis ();
    FOR_EACH_BB_FN (bb, fun)
      merge_block (bb);
    end_alias_analysis ();
    return 0;
  }
};

} // anon namespace

rtl_opt_pass *
make_pass_sz32_merge (gcc::context *context)
{
  return new pass_sz32_merge (context);
}
