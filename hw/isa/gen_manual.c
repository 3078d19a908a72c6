/* Prints docs/opcodes.md, the manual's tables, from the instruction table. */
#include "isa.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void print_name(enum isa_field_id field)
{
    for (const char *letter = isa_fields[field].name; *letter != '\0'; letter++)
        putchar(tolower((unsigned char)*letter));
}

/* What assembly writes before an operand's value. */
static const char *prefix_of(enum isa_kind kind)
{
    switch (kind) {
    case ISA_KIND_DATA:
    case ISA_KIND_SIGNED:
    case ISA_KIND_UNSIGNED:
    case ISA_KIND_MASK:
        return "#";
    case ISA_KIND_SCALE:
        return " lsl ";
    case ISA_KIND_SHIFT:
        return " ";
    case ISA_KIND_OFFSET:
        return " + ";
    case ISA_KIND_FRAME:
        return ", #";
    default:
        return "";
    }
}

static void print_syntax(const struct isa_insn *insn)
{
    const struct isa_format *format = &isa_formats[insn->format];
    printf("%s", insn->mnemonic);
    for (size_t i = 0; i < ISA_OPERANDS; i++)
        if (format->fields[i] == ISA_FIELD_COND)
            printf("<cond>");
    if (format->syntax[0] != '\0')
        putchar(' ');
    const enum isa_field_id *field = format->fields;
    for (const char *syntax = format->syntax; *syntax != '\0'; syntax++) {
        if (*syntax == '%') {
            printf("%s", prefix_of(isa_fields[*field].kind));
            print_name(*field++);
        } else {
            putchar(*syntax);
        }
    }
}

static const char *feature_name(enum isa_feature feature)
{
#define ISA_FEATURE(name, word, bit)                                                               \
    if (feature == ISA_HAS_##name)                                                                 \
        return word;
#include "table.def"
    return "";
}

static void print_instructions(void)
{
    printf("## Instructions\n\n"
           "A word is the opcode in bits 15..8, the fields that the assembly names, and zeros.\n"
           "Loads and stores take their address as [isa.md](isa.md#memory) says.\n\n"
           "| Opcode | Assembly | Effect | Feature |\n|---|---|---|---|\n");
    for (size_t op = 0; op < ISA_ILLEGAL; op++) {
        const struct isa_insn *insn = &isa_insns[op];
        printf("| `%02" PRIx32 "` | `", insn->match >> 8);
        print_syntax(insn);
        printf("` | %s | %s |\n", insn->effect, feature_name(insn->feature));
    }
}

static void print_field(enum isa_field_id id)
{
    const struct isa_field *field = &isa_fields[id];
    printf("| ");
    print_name(id);
    if (isa_field_bits(id) == 0) {
        printf(" | the next word | any |\n");
        return;
    }
    for (size_t i = 0; i < 3 && field->runs[i].width != 0; i++) {
        struct isa_run run = field->runs[i];
        printf("%s%d", i == 0 ? " | " : ", ", run.low + run.width - 1);
        if (run.width > 1)
            printf("..%d", run.low);
    }
    int64_t least = 0;
    int64_t greatest = 0;
    isa_field_range(id, &least, &greatest);
    printf(" | %" PRId64 " to %" PRId64, least, greatest);
    if (field->shift != 0)
        printf(", in steps of %d", 1 << field->shift);
    printf(" |\n");
}

static void print_fields(void)
{
    printf("\n## Fields\n\n"
           "Bits are joined most significant first. A field with negative values is in two's\n"
           "complement; one with steps holds its value divided by the step.\n"
           "[isa.md](isa.md#operands) says how to read shift, mask, test and list.\n\n"
           "| Field | Bits | Values |\n|---|---|---|\n");
    for (size_t field = ISA_FIELD_NONE + 1; field < ISA_FIELDS; field++)
        print_field((enum isa_field_id)field);
}

static void print_conditions(void)
{
    printf("\n## Conditions\n\n| cond | Suffix | Holds if |\n|---|---|---|\n");
#define ISA_CONDITION(name, suffix, code, test) printf("| %d | `%s` | %s |\n", code, suffix, test);
#include "table.def"
}

int main(void)
{
    printf("# Opcode tables\n\nMade from `hw/isa/table.def` by `make opcodes`. "
           "[isa.md](isa.md) gives the rules that go with them.\n\n");
    print_instructions();
    print_fields();
    print_conditions();
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
