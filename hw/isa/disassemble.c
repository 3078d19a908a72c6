/* Instructions as text, in the syntax that the assembler reads back. */
#include "isa.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(printf, 2, 3))) static void append(char *text, const char *format, ...)
{
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + used, ISA_TEXT_SIZE - used, format, arguments);
    va_end(arguments);
}

static void append_list(char *text, uint32_t list)
{
    const char *separator = "";
    append(text, "{");
    for (uint32_t first = 0; first < ISA_REGISTERS; first++) {
        if (!((list >> first) & 1))
            continue;
        uint32_t last = first;
        while ((list >> (last + 1)) & 1)
            last++;
        append(text, "%sr%" PRIu32, separator, first);
        if (last > first)
            append(text, "-r%" PRIu32, last);
        separator = ", ";
        first = last;
    }
    append(text, "}");
}

static void append_operand(char *text, enum isa_field_id field, uint32_t pc, uint32_t word,
                           uint32_t next)
{
    uint32_t value = isa_extract(field, word);
    bool negative = (int32_t)value < 0;
    switch (isa_fields[field].kind) {
    case ISA_KIND_REGISTER:
        append(text, "r%" PRIu32, value);
        break;
    case ISA_KIND_DATA:
        append(text, "#0x%" PRIx32, next);
        break;
    case ISA_KIND_ADDRESS:
        append(text, "0x%" PRIx32, next);
        break;
    case ISA_KIND_TARGET:
        append(text, "0x%" PRIx32, pc + value);
        break;
    case ISA_KIND_SIGNED:
    case ISA_KIND_UNSIGNED:
        if ((int32_t)value > 4095 || (negative && isa_fields[field].kind == ISA_KIND_UNSIGNED))
            append(text, "#0x%" PRIx32, value);
        else
            append(text, "#%" PRId32, (int32_t)value);
        break;
    case ISA_KIND_MASK:
        append(text, "#0x%" PRIx32, value);
        break;
    case ISA_KIND_SCALE:
    case ISA_KIND_SHIFT:
        if (value != 0)
            append(text, " %s %" PRIu32, isa_shift_names[value / 32], value % 32);
        break;
    case ISA_KIND_OFFSET:
        if (value != 0)
            append(text, " %c %" PRIu32, negative ? '-' : '+', negative ? -value : value);
        break;
    case ISA_KIND_STEP:
        append(text, "%" PRId32, (int32_t)value);
        break;
    case ISA_KIND_LIST:
        append_list(text, value);
        break;
    case ISA_KIND_FRAME:
        if (value != 4 * (uint32_t)__builtin_popcount(isa_extract(ISA_FIELD_LIST, word)))
            append(text, ", #%" PRIu32, value);
        break;
    case ISA_KIND_NONE:
    case ISA_KIND_CONDITION:
        break;
    }
}

/* Assembly has no way to give an empty mask, and gives a constant its first form that fits. */
static bool has_spelling(enum isa_op op, uint32_t word)
{
    if (op == ISA_ILLEGAL)
        return false;
    uint32_t scratch = 0;
    if (op == ISA_MOVHI)
        return !isa_insert(ISA_FIELD_IMM24, isa_extract(ISA_FIELD_HIGH, word), &scratch);
    const enum isa_field_id *fields = isa_formats[isa_insns[op].format].fields;
    for (size_t i = 0; i < ISA_OPERANDS; i++)
        if (!isa_insert(fields[i], isa_extract(fields[i], word), &scratch))
            return false;
    return true;
}

void isa_disassemble(uint32_t pc, uint32_t word, uint32_t next, char text[ISA_TEXT_SIZE])
{
    enum isa_op op = isa_decode(word);
    text[0] = '\0';
    if (!has_spelling(op, word)) {
        append(text, ".word 0x%08" PRIx32, word);
        return;
    }
    const struct isa_format *format = &isa_formats[isa_insns[op].format];
    append(text, "%s", isa_insns[op].mnemonic);
    for (size_t i = 0; i < ISA_OPERANDS; i++)
        if (format->fields[i] == ISA_FIELD_COND)
            append(text, "%s", isa_condition_names[isa_extract(ISA_FIELD_COND, word)]);
    if (format->syntax[0] != '\0')
        append(text, " ");
    const enum isa_field_id *field = format->fields;
    for (const char *syntax = format->syntax; *syntax != '\0'; syntax++) {
        if (*syntax == '%')
            append_operand(text, *field++, pc, word, next);
        else
            append(text, "%c", *syntax);
    }
}

void isa_name_unit(char text[ISA_TEXT_SIZE], const char *name)
{
    char named[ISA_TEXT_SIZE] = "";
    if (name == NULL)
        return;
    append(named, "%s%s", name, strchr(text, ',') + 1);
    memcpy(text, named, sizeof named);
}
