/* Instructions as the sz32 assembler reads them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef SZ32_PARSE_H
#define SZ32_PARSE_H

#include "elf/sz32.h"
#include "cpu-sz32.h"

/* What an alias does to its immediate operand.  */
enum sz32_adjustment
{
  SZ32_AS_WRITTEN,
  SZ32_NEGATED,
  SZ32_PLUS_ONE
};

/* An operand that is not in the word yet.  */
struct sz32_operand
{
  enum isa_field_id field;
  enum sz32_adjustment adjustment;
  bool small_data;
  expressionS value;
};

struct sz32_instruction
{
  enum isa_op op;
  uint32_t word;
  bool is_la;
  size_t pending_count;
  struct sz32_operand pending[ISA_OPERANDS];
};

/* The subtypes of machine-dependent frags.  */
enum sz32_frag_kind
{
  /* Ends with an `la', and has no variable part.  */
  SZ32_AFTER_LA,
  SZ32_NEAR_BRANCH,
  SZ32_NEAR_LOOP,
  /* The opposite branch around a `bra'.  */
  SZ32_FAR_BRANCH,
  /* A branch that has no opposite: to a `bra', over another.  */
  SZ32_FAR_LOOP,
  SZ32_FRAG_KINDS
};

enum { SZ32_MESSAGE_SIZE = 200 };

extern void sz32_make_forms (void);

/* Reports an error and returns false if TEXT is no instruction.  */
extern bool sz32_parse (char *text, struct sz32_instruction *);

/* Puts VALUE into a field of *WORD.  If it does not fit, returns false and
   says in EXPECTED what would.  */
extern bool sz32_insert (enum isa_field_id, enum sz32_adjustment,
			 offsetT value, uint32_t *word,
			 char expected[SZ32_MESSAGE_SIZE]);

/* Makes the branch in *WORD test the opposite, if an instruction does.  */
extern bool sz32_invert_branch (uint32_t *word);

#endif /* SZ32_PARSE_H */
