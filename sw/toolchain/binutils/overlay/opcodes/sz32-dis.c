/* The sz32 disassembler.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "sysdep.h"
#include "disassemble.h"

#include "sz32/disassemble.c"

/* Whether the text of instruction OP ends with an address.  */

static bool
has_target (enum isa_op op)
{
  const enum isa_field_id *fields = isa_formats[isa_insns[op].format].fields;

  for (size_t i = 0; i < ISA_OPERANDS; i++)
    if (isa_fields[fields[i]].kind == ISA_KIND_TARGET
	|| isa_fields[fields[i]].kind == ISA_KIND_ADDRESS)
      return true;
  return false;
}

static enum dis_insn_type
jump_type (enum isa_op op)
{
  if (op == ISA_CALL)
    return dis_jsr;
  return op == ISA_BRA || op == ISA_JMP ? dis_branch : dis_condbranch;
}

static bool
read_word (bfd_vma address, disassemble_info *info, uint32_t *word)
{
  bfd_byte bytes[4];

  if (info->read_memory_func (address, bytes, sizeof bytes, info) != 0)
    return false;
  *word = bfd_getb32 (bytes);
  return true;
}

/* For data that ends off a word boundary.  */

static int
print_byte (bfd_vma address, disassemble_info *info)
{
  bfd_byte byte;
  int status = info->read_memory_func (address, &byte, 1, info);

  if (status != 0)
    {
      info->memory_error_func (status, address, info);
      return -1;
    }
  info->bytes_per_chunk = 1;
  info->fprintf_func (info->stream, ".byte 0x%02x", byte);
  return 1;
}

/* The program's name for the unit of the `custom` instruction WORD, or null.
   objdump sorts its symbols by value, so those of units come early.  */

static const char *
unit_name (uint32_t word, const disassemble_info *info)
{
  for (int i = 0; i < info->symtab_size; i++)
    {
      const asymbol *symbol = info->symtab[i];
      if (bfd_asymbol_value (symbol) >= ISA_UNITS)
	break;
      if (bfd_asymbol_value (symbol) == isa_extract (ISA_FIELD_UNIT, word)
	  && startswith (bfd_asymbol_name (symbol), ISA_UNIT_SYMBOL))
	return bfd_asymbol_name (symbol) + strlen (ISA_UNIT_SYMBOL);
    }
  return NULL;
}

int
print_insn_sz32 (bfd_vma address, disassemble_info *info)
{
  char text[ISA_TEXT_SIZE];
  uint32_t word;
  uint32_t next = 0;

  info->bytes_per_line = 8;
  info->bytes_per_chunk = 4;
  info->display_endian = BFD_ENDIAN_BIG;
  info->insn_info_valid = 1;
  info->insn_type = dis_noninsn;
  info->target = 0;
  if (address % 4 != 0 || !read_word (address, info, &word))
    return print_byte (address, info);

  enum isa_op op = isa_decode (word);
  if (isa_words (op) == 2 && !read_word (address + 4, info, &next))
    {
      info->fprintf_func (info->stream, ".word 0x%08" PRIx32, word);
      return 4;
    }

  isa_disassemble (address, word, next, text);
  if (op == ISA_CUSTOM)
    isa_name_unit (text, unit_name (word, info));
  if (text[0] == '.' || !has_target (op))
    {
      info->insn_type = text[0] == '.' ? dis_noninsn : dis_nonbranch;
      info->fprintf_func (info->stream, "%s", text);
    }
  else
    {
      /* Let the caller print the address, with its symbol.  */
      char *target = strrchr (text, ' ') + 1;

      info->insn_type = jump_type (op);
      info->target = strtoul (target, NULL, 16);
      info->fprintf_func (info->stream, "%.*s", (int) (target - text), text);
      info->print_address_func (info->target, info);
    }
  return 4 * isa_words (op);
}
