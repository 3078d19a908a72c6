/* Prints the instruction table as Verilog macros: sz32_isa.vh, the cores' only encodings. */
#include "isa.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    OPCODE_LOW = 8,
    OPCODE_WIDTH = 8
};

static const uint32_t opcode_bits = ((UINT32_C(1) << OPCODE_WIDTH) - 1) << OPCODE_LOW;

static void print_constants(void)
{
    printf("`define SZ32_RESET_PC 32'h%08" PRIx32 "\n", ISA_RESET_PC);
    printf("`define SZ32_INTERRUPT_PC 32'h%08" PRIx32 "\n", ISA_INTERRUPT_PC);
    printf("`define SZ32_INTERRUPT 32'h%08" PRIx32 "\n", ISA_INTERRUPT);
    printf("`define SZ32_SP 4'd%d\n", ISA_SP);
#define ISA_CONDITION(name, suffix, code, test) printf("`define SZ32_IF_" #name " 4'd%d\n", code);
#define ISA_SHIFT(name, word, code) printf("`define SZ32_SHIFT_" #name " 2'd%d\n", code);
#define ISA_FEATURE(name, word, bit) printf("`define SZ32_HAS_" #name " 8'd%d\n", ISA_HAS_##name);
#define ISA_FAULT(name, code, text) printf("`define SZ32_FAULT_" #name " 3'd%d\n", code);
#include "table.def"
}

/* Whether the field is a quantity that the datapath takes as a whole word. */
static bool is_quantity(enum isa_field_id id)
{
    int64_t least = 0;
    int64_t greatest = 0;
    isa_field_range(id, &least, &greatest);
    return least < 0 || isa_fields[id].shift != 0;
}

static void print_extension(enum isa_field_id id)
{
    const struct isa_field *field = &isa_fields[id];
    int missing = 32 - __builtin_popcount(isa_field_bits(id)) - field->shift;
    if (missing == 0)
        return;
    if (isa_extract(id, UINT32_MAX) >> 31)
        printf("{%d{w[%d]}}, ", missing, field->runs[0].low + field->runs[0].width - 1);
    else
        printf("%d'd0, ", missing);
}

static void print_field(enum isa_field_id id)
{
    const struct isa_field *field = &isa_fields[id];
    printf("`define SZ32_%s(w) {", field->name);
    if (is_quantity(id))
        print_extension(id);
    for (size_t i = 0; i < 3 && field->runs[i].width != 0; i++) {
        struct isa_run run = field->runs[i];
        printf("%sw[%d:%d]", i == 0 ? "" : ", ", run.low + run.width - 1, run.low);
    }
    if (field->shift != 0)
        printf(", %d'd0", field->shift);
    puts("}");
}

static void print_fields(void)
{
    puts("\n// The fields of the word w. Signed and scaled ones are 32 bits wide, others as "
         "stored.");
    printf("`define SZ32_OPCODE(w) w[%d:%d]\n", OPCODE_LOW + OPCODE_WIDTH - 1, OPCODE_LOW);
    for (enum isa_field_id id = 0; id < ISA_FIELDS; id++)
        if (isa_field_bits(id) != 0)
            print_field(id);
}

static void print_pattern(enum isa_op op)
{
    printf("`define SZ32_OP_%s %d'b", isa_insns[op].name, OPCODE_WIDTH);
    for (int bit = OPCODE_LOW + OPCODE_WIDTH - 1; bit >= OPCODE_LOW; bit--) {
        if ((isa_fixed_bits(op) >> bit & 1) == 0)
            putchar('?');
        else
            putchar((isa_insns[op].match >> bit & 1) != 0 ? '1' : '0');
    }
    putchar('\n');
}

static void print_patterns(void)
{
    uint32_t base_bits = 0;
    puts("\n// Opcode patterns, for casez.");
    for (enum isa_op op = 0; op < ISA_ILLEGAL; op++) {
        print_pattern(op);
        if (isa_insns[op].feature == ISA_HAS_BASE && op != ISA_TRAP)
            base_bits |= isa_insns[op].match;
    }
    printf("`define SZ32_OP_INTERRUPT %d'h%02" PRIx32 "\n", OPCODE_WIDTH,
           ISA_INTERRUPT >> OPCODE_LOW);
    puts("\n// The opcode bits that tell the base instructions apart.");
    printf("`define SZ32_BASE_OPCODE_BITS %d'h%02" PRIx32 "\n", OPCODE_WIDTH,
           base_bits >> OPCODE_LOW);
}

/* `trap` has no row here, which is what makes it illegal. */
static void print_rows(void)
{
    puts("\n// Items for a casez on the opcode: row = {the feature needed, bits that must be 0}.");
    puts("`define SZ32_ROWS(row) \\");
    for (enum isa_op op = 0; op < ISA_ILLEGAL; op++)
        if (op != ISA_TRAP)
            printf("  `SZ32_OP_%s: row = {8'd%d, 32'h%08" PRIx32 "}; \\\n", isa_insns[op].name,
                   isa_insns[op].feature, isa_fixed_bits(op) & ~opcode_bits);
    puts("  default: row = 40'd0;");
}

int main(void)
{
    puts("// Made from hw/isa/table.def by hw/isa/gen_verilog.c. Do not edit.");
    puts("`ifndef SZ32_ISA_VH\n`define SZ32_ISA_VH\n");
    print_constants();
    print_fields();
    print_patterns();
    print_rows();
    puts("\n`endif");
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
