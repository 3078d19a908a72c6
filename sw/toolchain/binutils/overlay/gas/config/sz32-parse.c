/* Reading sz32 instructions, by the instruction table.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "as.h"
#include "safe-ctype.h"
#include "sz32-parse.h"

/* One way to write an instruction: a row of the table, or an alias.  */
struct form
{
  const char *mnemonic;
  enum isa_op op;
  /* An alias without a syntax has that of its row.  */
  struct isa_format format;
  enum sz32_adjustment adjustment;
  /* A field that the mnemonic implies.  */
  enum isa_field_id implied;
  uint32_t implied_value;
  /* The next form of the same mnemonic.  */
  struct form *next;
};

#define FORMAT(SYNTAX, A, B, C) \
  .format = { SYNTAX, { ISA_FIELD_##A, ISA_FIELD_##B, ISA_FIELD_##C } }
#define IMPLIES(FIELD, VALUE) \
  .implied = ISA_FIELD_##FIELD, .implied_value = (VALUE)
#define ALIAS(MNEMONIC, OP, ...) \
  { .mnemonic = MNEMONIC, .op = ISA_##OP, __VA_ARGS__ }

/* A > B is B < A, and A > N is A >= N + 1.  */
#define MIRRORED(MNEMONIC, OP, IMMEDIATE_OP) \
  ALIAS (MNEMONIC, OP, FORMAT ("%, %, %", N3, N1, REL12)), \
  ALIAS (MNEMONIC, IMMEDIATE_OP, .adjustment = SZ32_PLUS_ONE)

static const struct form aliases[] =
{
  ALIAS ("ldi32", LDI, .adjustment = SZ32_AS_WRITTEN),
  ALIAS ("la", LDI, FORMAT ("%, %", ADDR, N2, NONE)),
  ALIAS ("nop", MOV, FORMAT ("", NONE, NONE, NONE)),
  ALIAS ("neg", RSBI, FORMAT ("%, %", N1, N2, NONE)),
  ALIAS ("not", XORI, FORMAT ("%, %", N1, N2, NONE), IMPLIES (IMM17, -1)),
  ALIAS ("ror", ROTM, FORMAT ("%, %, %", N1, COUNT, N2), IMPLIES (MASK, -1)),
  ALIAS ("sub3", ADDI, .adjustment = SZ32_NEGATED),
  ALIAS ("jc", JCC, IMPLIES (COND, ISA_IF_LTU)),
  ALIAS ("jnc", JCC, IMPLIES (COND, ISA_IF_GEU)),
  ALIAS ("jz", JCC, IMPLIES (COND, ISA_IF_EQ)),
  ALIAS ("jnz", JCC, IMPLIES (COND, ISA_IF_NE)),
  MIRRORED ("bgt", BLT, BGEI),
  MIRRORED ("ble", BGE, BLTI),
  MIRRORED ("bgtu", BLTU, BGEUI),
  MIRRORED ("bleu", BGEU, BLTUI)
};

static const enum isa_op opposites[][2] =
{
  { ISA_BEQ, ISA_BNE }, { ISA_BEQI, ISA_BNEI },
  { ISA_BLT, ISA_BGE }, { ISA_BLTI, ISA_BGEI },
  { ISA_BLTU, ISA_BGEU }, { ISA_BLTUI, ISA_BGEUI },
  { ISA_BNONE, ISA_BANY }
};

static htab_t forms;

static void
add_form (struct form form)
{
  struct form *copy = notes_memdup (&form, sizeof form, sizeof form);
  struct form *last = str_hash_find (forms, form.mnemonic);

  if (copy->format.syntax == NULL)
    copy->format = isa_formats[isa_insns[form.op].format];
  if (last == NULL)
    str_hash_insert (forms, form.mnemonic, copy, 0);
  else
    {
      while (last->next != NULL)
	last = last->next;
      last->next = copy;
    }
}

static bool
is_conditional (enum isa_op op)
{
  for (size_t i = 0; i < ISA_OPERANDS; i++)
    if (isa_formats[isa_insns[op].format].fields[i] == ISA_FIELD_COND)
      return true;
  return false;
}

void
sz32_make_forms (void)
{
  forms = str_htab_create ();
  for (enum isa_op op = 0; op < ISA_ILLEGAL; op++)
    if (is_conditional (op))
      for (uint32_t code = 0; code < ISA_CONDITIONS; code++)
	add_form ((struct form) {
	    .mnemonic = notes_concat (isa_insns[op].mnemonic,
				      isa_condition_names[code], NULL),
	    .op = op, IMPLIES (COND, code) });
    else
      add_form ((struct form) { .mnemonic = isa_insns[op].mnemonic, .op = op });
  for (size_t i = 0; i < ARRAY_SIZE (aliases); i++)
    add_form (aliases[i]);
}

bool
sz32_invert_branch (uint32_t *word)
{
  enum isa_op op = isa_decode (*word);

  if (is_conditional (op))
    return isa_insert (ISA_FIELD_COND, isa_extract (ISA_FIELD_COND, *word) ^ 1,
		       word);
  for (size_t i = 0; i < ARRAY_SIZE (opposites); i++)
    if (op == opposites[i][0] || op == opposites[i][1])
      {
	*word ^= (isa_insns[opposites[i][0]].match
		  ^ isa_insns[opposites[i][1]].match);
	return true;
      }
  return false;
}

/* Values.  */

static bool
is_next_word (enum isa_field_id field)
{
  return (isa_fields[field].kind == ISA_KIND_DATA
	  || isa_fields[field].kind == ISA_KIND_ADDRESS);
}

static void
describe_range (enum isa_field_id field, enum sz32_adjustment adjustment,
		char text[SZ32_MESSAGE_SIZE])
{
  int64_t least = INT32_MIN;
  int64_t greatest = UINT32_MAX;
  int used = 0;

  if (isa_fields[field].kind == ISA_KIND_MASK)
    {
      snprintf (text, SZ32_MESSAGE_SIZE, _("one run of ones within 32 bits"));
      return;
    }
  if (!is_next_word (field))
    isa_field_range (field, &least, &greatest);
  if (isa_fields[field].shift != 0)
    used = snprintf (text, SZ32_MESSAGE_SIZE, _("a multiple of %d from "),
		     1 << isa_fields[field].shift);

  int bias = adjustment == SZ32_PLUS_ONE;
  snprintf (text + used, SZ32_MESSAGE_SIZE - used,
	    _("%" PRId64 " to %" PRId64),
	    adjustment == SZ32_NEGATED ? -greatest : least - bias,
	    adjustment == SZ32_NEGATED ? -least : greatest - bias);
}

bool
sz32_insert (enum isa_field_id field, enum sz32_adjustment adjustment,
	     offsetT value, uint32_t *word, char expected[SZ32_MESSAGE_SIZE])
{
  uint32_t bits = value;

  if (adjustment == SZ32_NEGATED)
    bits = -bits;
  else if (adjustment == SZ32_PLUS_ONE)
    bits++;

  if ((int64_t) value < INT32_MIN || (int64_t) value > UINT32_MAX
      || !(is_next_word (field) || isa_insert (field, bits, word)))
    {
      describe_range (field, adjustment, expected);
      return false;
    }

  /* Nothing is above 0xffffffff, whereas everything is at least 0.  */
  if (adjustment == SZ32_PLUS_ONE && bits == 0
      && (isa_decode (*word) == ISA_BLTUI || isa_decode (*word) == ISA_BGEUI))
    sz32_invert_branch (word);
  return true;
}

/* Operands.  Each `read_' function takes what it reads from the input line,
   and returns false if the text is of another form.  */

/* An attempt to read the operands as one form.  */
struct attempt
{
  const struct form *form;
  struct sz32_instruction instruction;
  /* Where it first went wrong, and what should have been there.  */
  const char *fault;
  char expected[SZ32_MESSAGE_SIZE];
  /* Where the operand ends, if only its value was wrong; otherwise null.  */
  const char *value_end;
};

/* Whether the expression in hand may not name a register, and whether it
   has.  The hook that finds out takes no argument of ours.  */
static bool registers_are_reserved;
static bool register_was_named;

static bool
expect (struct attempt *attempt, const char *where, const char *what)
{
  attempt->fault = where;
  attempt->value_end = NULL;
  snprintf (attempt->expected, SZ32_MESSAGE_SIZE, "%s", what);
  return false;
}

/* Note that the value from START to here is not what was EXPECTED.  Reading
   goes on, because that matters only if the rest is of this form.  */

static void
reject_value (struct attempt *attempt, const char *start, const char *expected)
{
  if (attempt->fault == NULL)
    {
      expect (attempt, start, expected);
      attempt->value_end = input_line_pointer;
    }
}

static char
peek (void)
{
  SKIP_ALL_WHITESPACE ();
  return *input_line_pointer;
}

static bool
take (char wanted)
{
  if (peek () != wanted)
    return false;
  input_line_pointer++;
  return true;
}

static bool
take_word (const char *word)
{
  size_t length = strlen (word);

  peek ();
  if (strncasecmp (input_line_pointer, word, length) != 0
      || is_part_of_name (input_line_pointer[length]))
    return false;
  input_line_pointer += length;
  return true;
}

/* The number of the register called NAME, or -1.  */

int
sz32_register_number (const char *name)
{
  if (strcasecmp (name, "sp") == 0)
    return ISA_SP;
  if (strcasecmp (name, "dp") == 0)
    return ISA_DP;
  if (TOLOWER (name[0]) != 'r' || !ISDIGIT (name[1]))
    return -1;
  if (name[2] == '\0')
    return name[1] - '0';
  if (name[1] == '1' && name[2] >= '0' && name[2] <= '5' && name[3] == '\0')
    return 10 + name[2] - '0';
  return -1;
}

bool
sz32_parse_name (const char *name, expressionS *value)
{
  if (!registers_are_reserved || sz32_register_number (name) < 0)
    return false;
  register_was_named = true;
  value->X_op = O_constant;
  value->X_add_number = 1;
  return true;
}

static bool
read_register (struct attempt *attempt, uint32_t *number)
{
  char name[sizeof "r15" + 1] = "";
  size_t length = 0;

  for (peek ();
       length < sizeof name - 1 && is_part_of_name (input_line_pointer[length]);
       length++)
    name[length] = input_line_pointer[length];

  int found = sz32_register_number (name);
  if (found < 0)
    return expect (attempt, input_line_pointer, _("a register"));
  input_line_pointer += length;
  *number = found;
  return true;
}

/* Read an expression.  Unless ANY_NAME, or a `#' comes first, a register's name
   is no symbol.  */

static bool
read_expression (struct attempt *attempt, bool any_name, expressionS *value)
{
  peek ();

  const char *start = input_line_pointer;
  registers_are_reserved = !take ('#') && !any_name;
  register_was_named = false;

  /* `expression' would complain of these itself.  */
  value->X_op = O_absent;
  if (strchr ("[]{}=,%#", peek ()) == NULL)
    expression (value);
  registers_are_reserved = false;

  if (register_was_named || value->X_op == O_absent || value->X_op == O_illegal
      || value->X_op == O_register)
    return expect (attempt, start, any_name ? _("an address") : _("a value"));
  if (value->X_op == O_big)
    {
      reject_value (attempt, start, _("a whole number of 32 bits"));
      *value = (expressionS) { .X_op = O_constant };
    }
  return true;
}

static void
put (struct attempt *attempt, const char *start, enum isa_field_id field,
     enum sz32_adjustment adjustment, offsetT value)
{
  char expected[SZ32_MESSAGE_SIZE];

  if (!sz32_insert (field, adjustment, value, &attempt->instruction.word,
		    expected))
    reject_value (attempt, start, expected);
}

/* Read the rest of %dp(ADDRESS).  */

static bool
read_small_data (struct attempt *attempt, struct sz32_operand *operand)
{
  if (!take ('('))
    return expect (attempt, input_line_pointer, "`('");
  if (!read_expression (attempt, true, &operand->value))
    return false;
  operand->small_data = true;
  return take (')') || expect (attempt, input_line_pointer, "`)'");
}

static bool
read_value (struct attempt *attempt, enum isa_field_id field)
{
  enum isa_kind kind = isa_fields[field].kind;
  bool is_address = kind == ISA_KIND_TARGET || kind == ISA_KIND_ADDRESS;
  struct sz32_operand operand = { .field = field };

  if (kind == ISA_KIND_SIGNED)
    operand.adjustment = attempt->form->adjustment;
  peek ();

  char *start = input_line_pointer;
  take ('#');
  if (take_word ("%dp"))
    {
      if (!read_small_data (attempt, &operand))
	return false;
      if ((field != ISA_FIELD_OFF16 && field != ISA_FIELD_IMM17)
	  || operand.adjustment != SZ32_AS_WRITTEN)
	reject_value (attempt, start,
		      _("a value: %dp goes in an off16 or imm17 operand"));
    }
  else
    {
      input_line_pointer = start;
      if (!read_expression (attempt, is_address, &operand.value))
	return false;
    }

  bool is_known = (operand.value.X_op == O_constant && !operand.small_data
		   && kind != ISA_KIND_TARGET);
  if (is_known)
    put (attempt, start, field, operand.adjustment, operand.value.X_add_number);
  if (!is_known || is_next_word (field))
    attempt->instruction.pending[attempt->instruction.pending_count++]
      = operand;
  return true;
}

/* Read " lsl 2" and the like, or nothing.  */

static bool
read_shift (struct attempt *attempt, enum isa_field_id field)
{
  bool is_scale = isa_fields[field].kind == ISA_KIND_SCALE;
  unsigned int kinds = is_scale ? 1 : ISA_SHIFTS;
  unsigned int kind = 0;
  expressionS count;

  while (kind < kinds && !take_word (isa_shift_names[kind]))
    kind++;
  if (kind == kinds)
    return true;
  peek ();

  const char *start = input_line_pointer;
  if (!read_expression (attempt, false, &count))
    return false;
  if (count.X_op != O_constant)
    reject_value (attempt, start, _("a count that is already defined"));
  else if (is_scale)
    put (attempt, start, field, SZ32_AS_WRITTEN, count.X_add_number);
  else if (count.X_add_number < 0 || count.X_add_number > 31)
    reject_value (attempt, start, _("0 to 31"));
  else
    put (attempt, start, field, SZ32_AS_WRITTEN,
	 kind * 32 + count.X_add_number);
  return true;
}

static bool
read_list (struct attempt *attempt, enum isa_field_id field)
{
  uint32_t list = 0;
  bool rises = true;

  if (!take ('{'))
    return expect (attempt, input_line_pointer, "`{'");

  const char *start = input_line_pointer - 1;
  if (peek () != '}')
    do
      {
	uint32_t first, last;

	if (!read_register (attempt, &first))
	  return false;
	last = first;
	if (take ('-') && !read_register (attempt, &last))
	  return false;
	rises &= first <= last;
	list |= (2u << last) - (1u << first);
      }
    while (take (','));
  if (!take ('}'))
    return expect (attempt, input_line_pointer, "`}'");
  if (!rises || !isa_insert (field, list, &attempt->instruction.word))
    reject_value (attempt, start, _("rising ranges within r0-r14"));
  return true;
}

static bool
read_operand (struct attempt *attempt, enum isa_field_id field)
{
  uint32_t *word = &attempt->instruction.word;
  uint32_t number;

  switch (isa_fields[field].kind)
    {
    case ISA_KIND_REGISTER:
      return (read_register (attempt, &number)
	      && isa_insert (field, number, word));

    case ISA_KIND_SCALE:
    case ISA_KIND_SHIFT:
      return read_shift (attempt, field);

    case ISA_KIND_LIST:
      return read_list (attempt, field);

    case ISA_KIND_OFFSET:
      /* A minus sign is part of the value.  */
      return (!take ('+') && peek () != '-') || read_value (attempt, field);

    case ISA_KIND_FRAME:
      if (take (','))
	return read_value (attempt, field);
      number = __builtin_popcount (isa_extract (ISA_FIELD_LIST, *word));
      return isa_insert (field, 4 * number, word);

    default:
      return read_value (attempt, field);
    }
}

static bool
read_form (struct attempt *attempt)
{
  const struct form *form = attempt->form;
  const enum isa_field_id *field = form->format.fields;

  attempt->instruction.op = form->op;
  attempt->instruction.word = isa_insns[form->op].match;
  attempt->instruction.is_la = form->op == ISA_LDI && *field == ISA_FIELD_ADDR;
  isa_insert (form->implied, form->implied_value, &attempt->instruction.word);

  for (const char *syntax = form->format.syntax; *syntax != '\0'; syntax++)
    if (*syntax == '%')
      {
	if (!read_operand (attempt, *field++))
	  return false;
      }
    else if (*syntax != ' ' && !take (*syntax))
      return expect (attempt, input_line_pointer,
		     (const char[]) { '`', *syntax, '\'', '\0' });

  if (peek () != '\0')
    return expect (attempt, input_line_pointer, _("the end of the line"));
  return attempt->fault == NULL;
}

/* Keep in BEST the attempt that got further.  If both stopped at one place,
   either of their expectations would have done.  */

static void
keep_better (struct attempt *best, const struct attempt *other)
{
  int lead = (other->value_end != NULL) - (best->value_end != NULL);

  if (best->fault == NULL || lead > 0
      || (lead == 0 && other->fault > best->fault))
    *best = *other;
  else if (lead == 0 && other->fault == best->fault
	   && strstr (best->expected, other->expected) == NULL)
    {
      size_t used = strlen (best->expected);

      snprintf (best->expected + used, SZ32_MESSAGE_SIZE - used,
		_(" or %.80s"), other->expected);
    }
}

static void
report (const char *mnemonic, const struct attempt *attempt)
{
  if (attempt->value_end != NULL)
    as_bad (_("%s: `%.*s' is out of range; expected %s"), mnemonic,
	    (int) (attempt->value_end - attempt->fault), attempt->fault,
	    attempt->expected);
  else if (*attempt->fault == '\0')
    as_bad (_("%s: expected %s at the end of the line"), mnemonic,
	    attempt->expected);
  else
    as_bad (_("%s: expected %s at `%s'"), mnemonic, attempt->expected,
	    attempt->fault);
}

static bool
read_operands (const struct form *first, struct sz32_instruction *instruction)
{
  char *operands = input_line_pointer;
  struct attempt best = { .fault = NULL };
  int errors = had_errors ();

  for (const struct form *form = first; form != NULL; form = form->next)
    {
      struct attempt attempt = { .form = form };

      input_line_pointer = operands;

      bool matched = read_form (&attempt);
      if (had_errors () != errors)
	return false;
      if (matched)
	{
	  *instruction = attempt.instruction;
	  return true;
	}
      keep_better (&best, &attempt);
    }
  report (first->mnemonic, &best);
  return false;
}

bool
sz32_parse (char *text, struct sz32_instruction *instruction)
{
  char *end = text;

  for (; is_part_of_name (*end); end++)
    *end = TOLOWER (*end);

  const struct form *form = str_hash_find_n (forms, text, end - text);
  if (form == NULL)
    {
      as_bad (_("unknown instruction `%.*s'"), (int) (end - text), text);
      return false;
    }

  char *saved = input_line_pointer;
  input_line_pointer = end;

  bool ok = read_operands (form, instruction);
  input_line_pointer = saved;
  return ok;
}
