/* Preparing sz32 objects for a linker that shortens code.

   The object is laid out for the worst case: each `la' has two words, and
   alignment after one has the most padding that it can need.  So distances
   only shrink, and whatever fits now still fits.  A distance across such a
   site gets a pair of relocations, by which the linker corrects it.  If a
   section's distances are used in a way that no relocation describes, that
   section is pinned: it gets no sites.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "as.h"
#include "subsegs.h"
#include "dwarf2.h"
#include "sz32-parse.h"

/* The labels whose movement changes an expression: it is PLUS - MINUS + a
   constant.  Either may be null.  */
struct terms
{
  symbolS *plus;
  symbolS *minus;
};

/* A field that holds a distance across sites.  */
struct distance
{
  struct distance *next;
  struct terms terms;
  segT section;
  fragS *frag;
  unsigned long where;
  unsigned int span_type;
  /* R_SZ32_NONE for the advance of an rs_cfa frag, which has no size yet.  */
  unsigned int diff_type;
};

static struct distance *distances;

#define FOR_EACH_SECTION(SECTION) \
  for (segT SECTION = stdoutput->sections; SECTION; SECTION = SECTION->next) \
    if (seg_info (SECTION) != NULL)

/* These work until the subsections are joined.  */
#define FOR_EACH_CHAIN(CHAIN, SECTION) \
  for (frchainS *CHAIN = seg_info (SECTION)->frchainP; CHAIN; \
       CHAIN = CHAIN->frch_next)
#define FOR_EACH_FRAG(FRAG, SECTION) \
  FOR_EACH_CHAIN (chain, SECTION) \
    for (fragS *FRAG = chain->frch_root; FRAG; FRAG = FRAG->fr_next)
#define FOR_EACH_FIX(FIX, SECTION) \
  FOR_EACH_CHAIN (chain, SECTION) \
    for (fixS *FIX = chain->fix_root; FIX; FIX = FIX->fx_next)

static bool
shrinks (segT section)
{
  return (seg_info (section) != NULL
	  && seg_info (section)->tc_segment_info_data.shrinks);
}

static void
pin (segT section)
{
  seg_info (section)->tc_segment_info_data.shrinks = false;
}

/* Finding sites.  */

static bool
is_wide_alignment (const fragS *frag)
{
  return ((frag->fr_type == rs_align || frag->fr_type == rs_align_code)
	  && frag->fr_offset > 2);
}

/* Whether FRAG stops the code before it from shrinking.  */

static bool
is_rigid (const fragS *frag)
{
  return (frag->fr_type == rs_org
	  || (is_wide_alignment (frag) && frag->fr_type == rs_align
	      && 4 % frag->fr_var != 0));
}

static void
count_sites (segT section)
{
  unsigned int sites = 0;
  bool rigid = (section->flags & SEC_CODE) == 0;

  FOR_EACH_FRAG (frag, section)
    {
      frag->tc_frag_data.sites_before = sites;
      rigid |= sites != 0 && is_rigid (frag);
      if ((frag->fr_type == rs_machine_dependent
	   && frag->fr_subtype == SZ32_AFTER_LA)
	  || (sites != 0 && is_wide_alignment (frag)))
	sites++;
    }
  seg_info (section)->tc_segment_info_data.shrinks = sites != 0 && !rigid;
}

/* Finding out what an expression depends on.  */

static const struct terms no_terms;

static bool
moves_with (symbolS *label, segT section, const fragS *frag)
{
  return (S_GET_SEGMENT (label) == section
	  && (symbol_get_frag (label)->tc_frag_data.sites_before
	      == frag->tc_frag_data.sites_before));
}

static void
pin_terms (struct terms terms)
{
  if (terms.plus != NULL)
    pin (S_GET_SEGMENT (terms.plus));
  if (terms.minus != NULL)
    pin (S_GET_SEGMENT (terms.minus));
}

static struct terms
negated (struct terms terms)
{
  return (struct terms) { terms.minus, terms.plus };
}

static void
cancel (symbolS **plus, symbolS **minus)
{
  if (*plus != NULL && *minus != NULL
      && moves_with (*plus, S_GET_SEGMENT (*minus), symbol_get_frag (*minus)))
    *plus = *minus = NULL;
}

static struct terms
sum (struct terms a, struct terms b)
{
  cancel (&a.plus, &b.minus);
  cancel (&b.plus, &a.minus);
  if ((a.plus != NULL && b.plus != NULL)
      || (a.minus != NULL && b.minus != NULL))
    {
      pin_terms (a);
      pin_terms (b);
      return no_terms;
    }
  return (struct terms) { a.plus ? a.plus : b.plus,
			  a.minus ? a.minus : b.minus };
}

static bool
is_linear (operatorT op)
{
  return op == O_symbol || op == O_uminus || op == O_add || op == O_subtract;
}

static bool
is_comparison (operatorT op)
{
  return op >= O_eq && op <= O_gt;
}

static struct terms terms_of (symbolS *);

static struct terms
terms_of_expression (const expressionS *value)
{
  if (value->X_op < O_symbol || value->X_op == O_register
      || value->X_op == O_big)
    return no_terms;

  bool is_binary = value->X_op >= O_multiply;
  struct terms left = terms_of (value->X_add_symbol);
  struct terms right = is_binary ? terms_of (value->X_op_symbol) : no_terms;

  if (value->X_op == O_uminus)
    return negated (left);
  if (is_linear (value->X_op))
    return sum (left, value->X_op == O_subtract ? negated (right) : right);

  /* Labels keep their order, which is all that location views ask.  */
  if (!is_comparison (value->X_op) || left.minus || right.minus)
    {
      pin_terms (left);
      pin_terms (right);
    }
  return no_terms;
}

static bool
is_in_symbol_table (symbolS *symbol)
{
  return symbol == symbol_lastP || symbol_next (symbol) != NULL;
}

static struct terms
terms_of (symbolS *symbol)
{
  if (symbol == NULL)
    return no_terms;
  if (symbol_constant_p (symbol))
    return (struct terms) { shrinks (S_GET_SEGMENT (symbol)) ? symbol : NULL,
			    NULL };

  /* Gas reports a loop later.  Symbols in the table each get a visit of their
     own; following them from here too would be quadratic in a run of views.  */
  const expressionS *value = symbol_get_value_expression (symbol);
  if (*symbol_get_tc (symbol)
      || (!is_linear (value->X_op) && is_in_symbol_table (symbol)))
    return no_terms;

  *symbol_get_tc (symbol) = true;

  struct terms terms = terms_of_expression (value);
  *symbol_get_tc (symbol) = false;
  return terms;
}

/* Sorting out the uses of distances.  */

static bool
is_distance (struct terms terms)
{
  return (terms.plus != NULL && terms.minus != NULL
	  && S_GET_SEGMENT (terms.plus) == S_GET_SEGMENT (terms.minus));
}

static void
add_distance (struct distance distance)
{
  distance.next = distances;
  distances = notes_memdup (&distance, sizeof distance, sizeof distance);
}

/* An address can be relocated wherever it goes, but nothing else can.  */

static void
allow_only_address (struct terms terms)
{
  if (terms.minus != NULL)
    pin_terms (terms);
}

static unsigned int
diff_type_for (unsigned int bytes)
{
  return (bytes == 1 ? R_SZ32_DIFF8
	  : bytes == 2 ? R_SZ32_DIFF16 : R_SZ32_DIFF32);
}

static bool
is_label (symbolS *symbol)
{
  return symbol != NULL && symbol_constant_p (symbol);
}

/* The linker cannot tell if a byte or a half is signed, and so cannot see it
   overflow.  As code shrinks, X - Y + C moves towards C, so it cannot if C
   fits.  */

static bool
cannot_overflow (const fixS *fix)
{
  offsetT values = (offsetT) 1 << 8 * fix->fx_size;
  offsetT constant = fix->fx_offset;

  return (fix->fx_size == 4
	  || (is_label (fix->fx_addsy) && is_label (fix->fx_subsy)
	      && constant >= -values / 2 && constant < values));
}

static void
examine_fix (segT section, fixS *fix)
{
  struct terms terms = sum (terms_of (fix->fx_addsy),
			    negated (terms_of (fix->fx_subsy)));
  bool is_data = (fix->fx_r_type == BFD_RELOC_8
		  || fix->fx_r_type == BFD_RELOC_16
		  || fix->fx_r_type == BFD_RELOC_32);

  if (is_distance (terms) && is_data && !cannot_overflow (fix))
    pin_terms (terms);
  else if (is_distance (terms) && is_data)
    add_distance ((struct distance) { NULL, terms, section, fix->fx_frag,
				      fix->fx_where, R_SZ32_SPAN,
				      diff_type_for (fix->fx_size) });
  /* X - . becomes a PC-relative relocation.  */
  else if (terms.minus == NULL || !is_data
	   || !moves_with (terms.minus, section, fix->fx_frag))
    allow_only_address (terms);
}

static void
examine_frag (segT section, fragS *frag)
{
  struct terms terms = terms_of (frag->fr_symbol);
  struct distance distance = { NULL, terms, section, frag, frag->fr_fix,
			       R_SZ32_SPAN_WORDS, R_SZ32_DIFF_ULEB128 };

  if (frag->fr_type == rs_machine_dependent)
    {
      allow_only_address (terms);
      return;
    }
  if (frag->fr_type == rs_leb128 && frag->fr_subtype == 0)
    distance.span_type = R_SZ32_SPAN;
  else if (frag->fr_type == rs_cfa && frag->fr_subtype >> 3 == 4
	   && (fragS *) frag->fr_opcode == frag)
    distance.diff_type = R_SZ32_NONE;
  else if (frag->fr_type != rs_dwarf2dbg)
    distance.terms = no_terms;

  if (is_distance (distance.terms))
    add_distance (distance);
  else
    pin_terms (terms);
}

/* Changing frags and fixups.  */

/* Return a new frag after FRAG, with room for SIZE bytes.  */

static fragS *
insert_frag (fragS *frag, relax_stateT type, size_t size)
{
  fragS *added = notes_calloc (1, sizeof *added + size);

  added->fr_type = type;
  added->fr_file = frag->fr_file;
  added->fr_line = frag->fr_line;
  added->tc_frag_data.sites_before = frag->tc_frag_data.sites_before;
  added->fr_next = frag->fr_next;
  frag->fr_next = added;
  return added;
}

static void
add_relocation (fragS *frag, unsigned long where, unsigned int type,
		symbolS *symbol, offsetT addend)
{
  fix_new (frag, where, 0, symbol, addend, false, SZ32_RELOC_CODE (type));
}

/* Make the alignment FRAG reach a word boundary only, and put all the padding
   behind it that the linker can need.  */

static void
reserve_padding (fragS *frag)
{
  unsigned int power = frag->fr_offset;
  addressT size = ((addressT) 1 << power) - 4;

  if (frag->fr_subtype != 0 && frag->fr_subtype < size)
    size = frag->fr_subtype & ~3;
  frag->fr_offset = 2;
  if (size == 0)
    return;

  fragS *padding = insert_frag (frag, rs_fill, 4);
  padding->fr_var = 4;
  padding->fr_offset = size / 4;
  if (frag->fr_type == rs_align_code)
    md_number_to_chars (padding->fr_literal, SZ32_NOP, 4);
  else
    for (int i = 0; i < 4; i++)
      padding->fr_literal[i]
	= frag->fr_literal[frag->fr_fix + i % frag->fr_var];
  add_relocation (padding, 0, R_SZ32_ALIGN, NULL,
		  SZ32_ALIGN_ADDEND (power, size));
}

static void
prepare_section (segT section)
{
  unsigned int power = bfd_section_alignment (section);

  if ((section->flags & SEC_CODE) != 0 && power > 2)
    {
      subseg_set (section, seg_info (section)->frchainP->frch_subseg);
      add_relocation (frchain_now->frch_root, 0, R_SZ32_ALIGN, NULL,
		      SZ32_ALIGN_ADDEND (power, 0));
    }

  if (shrinks (section))
    {
      subseg_set (section, seg_info (section)->frchainP->frch_subseg);
      FOR_EACH_FRAG (frag, section)
	if (is_wide_alignment (frag) && frag->tc_frag_data.sites_before != 0)
	  reserve_padding (frag);
      return;
    }

  FOR_EACH_FIX (fix, section)
    if (fix->fx_r_type == SZ32_RELOC_CODE (R_SZ32_LA))
      {
	fix->fx_r_type = BFD_RELOC_32;
	fix->fx_where += 4;
	fix->fx_size = 4;
      }
}

/* A special opcode of a line program cannot always be corrected.  Advance the
   address on its own, and then let the row advance only the line.  */

static void
split_line_advance (struct distance *distance, symbolS *zero, symbolS *unit)
{
  fragS *frag = distance->frag;
  fragS *row = insert_frag (frag, rs_dwarf2dbg, frag->fr_var);
  expressionS words =
  {
    .X_op = O_divide,
    .X_add_symbol = frag->fr_symbol,
    .X_op_symbol = unit
  };

  row->fr_symbol = zero;
  row->fr_offset = frag->fr_offset;
  row->fr_var = frag->fr_var;
  row->fr_subtype = frag->fr_subtype;

  frag->fr_literal[frag->fr_fix++] = DW_LNS_advance_pc;
  frag->fr_type = rs_leb128;
  frag->fr_subtype = 0;
  frag->fr_offset = 0;
  frag->fr_symbol = make_expr_symbol (&words);
  distance->where = frag->fr_fix;
}

static bool
still_shrinks (const struct distance *distance)
{
  return shrinks (S_GET_SEGMENT (distance->terms.plus));
}

void
sz32_before_relaxing (void)
{
  FOR_EACH_SECTION (section)
    count_sites (section);

  for (symbolS *symbol = symbol_rootP; symbol; symbol = symbol_next (symbol))
    if (!symbol_constant_p (symbol))
      allow_only_address (terms_of_expression
			  (symbol_get_value_expression (symbol)));
  FOR_EACH_SECTION (section)
    {
      FOR_EACH_FIX (fix, section)
	examine_fix (section, fix);
      FOR_EACH_FRAG (frag, section)
	examine_frag (section, frag);
    }

  FOR_EACH_SECTION (section)
    prepare_section (section);

  symbolS *zero = expr_build_uconstant (0);
  symbolS *unit = expr_build_uconstant (DWARF2_LINE_MIN_INSN_LENGTH);
  for (struct distance *each = distances; each != NULL; each = each->next)
    if (still_shrinks (each) && each->frag->fr_type == rs_dwarf2dbg
	&& each->diff_type == R_SZ32_DIFF_ULEB128)
      split_line_advance (each, zero, unit);
}

static void
relocate_distance (struct distance *distance)
{
  symbolS *base = section_symbol (S_GET_SEGMENT (distance->terms.plus));
  fragS *frag = distance->frag;
  unsigned long where = distance->where;
  unsigned int type = distance->diff_type;

  if (type == R_SZ32_NONE)
    {
      /* An advance of nothing is dropped, and a short one is in the low bits of
	 its opcode, the byte before.  */
      if (frag->fr_fix < where)
	return;
      if (frag->fr_fix == where)
	where--;
      type = diff_type_for (frag->fr_fix - where);
    }

  subseg_change (distance->section, 0);
  add_relocation (frag, where, distance->span_type, base,
		  S_GET_VALUE (distance->terms.minus));
  add_relocation (frag, where, type, base, S_GET_VALUE (distance->terms.plus));
}

static void
check_instruction_alignment (segT section)
{
  if (seg_info (section)->frchainP == NULL)
    return;
  for (fragS *frag = seg_info (section)->frchainP->frch_root; frag != NULL;
       frag = frag->fr_next)
    if ((frag->tc_frag_data.phases & ~(1 << -frag->fr_address % 4)) != 0)
      {
	as_bad_where (frag->tc_frag_data.file, frag->tc_frag_data.line,
		      _("an instruction here or below is not at a multiple of "
			"4; put `.balign 4' after the data"));
	return;
      }
}

void
sz32_after_relaxing (void)
{
  for (struct distance *each = distances; each != NULL; each = each->next)
    if (still_shrinks (each))
      relocate_distance (each);
  FOR_EACH_SECTION (section)
    check_instruction_alignment (section);
}

/* Relocations go out by address, which the linker needs in .eh_frame.  At one
   address, the order of their types puts a SPAN before its DIFF.  */

static int
compare_relocs (const void *left, const void *right)
{
  const arelent *a = *(arelent *const *) left;
  const arelent *b = *(arelent *const *) right;

  if (a->address != b->address)
    return a->address < b->address ? -1 : 1;
  if (a->howto->type != b->howto->type)
    return a->howto->type < b->howto->type ? -1 : 1;
  return (a->addend > b->addend) - (a->addend < b->addend);
}

void
sz32_sort_relocs (arelent **relocs, unsigned int count)
{
  if (count != 0)
    qsort (relocs, count, sizeof *relocs, compare_relocs);
}
