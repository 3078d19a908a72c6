/* Sets the flags by one sum, then each register, and jumps. */
#include "lockstep/prologue.h"

#define BASE UINT32_C(0xf8000000)
#define TOP UINT32_C(0x80000000)

enum {
    S = ISA_FLAG_S,
    Z = ISA_FLAG_Z,
    V = ISA_FLAG_V,
    C = ISA_FLAG_C,
};

/* No result is both negative and zero. */
bool prologue_can_set(uint32_t status)
{
    return status < ISA_STATUS_I && (status & (S | Z)) != (S | Z);
}

static void add(struct prologue *prologue, enum isa_op op, uint32_t n1, uint32_t n2,
                uint32_t second)
{
    uint32_t word = isa_insns[op].match;
    isa_insert(ISA_FIELD_N1, n1, &word);
    isa_insert(ISA_FIELD_N2, n2, &word);
    prologue->words[prologue->count++] = word;
    if (isa_words(op) == 2)
        prologue->words[prologue->count++] = second;
    prologue->instructions++;
}

static void set_flags(struct prologue *prologue, uint32_t flags)
{
    static const struct sum {
        uint32_t left;
        enum isa_op op;
        uint32_t right;
    } SUMS[ISA_STATUS_I] = {
        [C] = {~0U, ISA_ADD, 2},           [V] = {TOP, ISA_SUB, 1},
        [V | C] = {TOP, ISA_ADD, TOP + 1}, [Z] = {0, ISA_ADD, 0},
        [Z | C] = {~0U, ISA_ADD, 1},       [Z | V] = {TOP, ISA_SUBC, TOP - 1},
        [Z | V | C] = {TOP, ISA_ADD, TOP}, [S] = {~0U, ISA_ADD, 0},
        [S | C] = {~0U, ISA_ADD, ~0U},     [S | V] = {TOP - 1, ISA_ADD, 1},
        [S | V | C] = {0, ISA_SUB, TOP},
    };
    const struct sum *sum = &SUMS[flags];
    if (sum->op == ISA_SUBC)
        set_flags(prologue, C);
    add(prologue, ISA_LDI, 0, 0, sum->left);
    add(prologue, ISA_LDI, 0, 1, sum->right);
    add(prologue, sum->op, 1, 0, 0);
}

struct prologue prologue_make(const struct model *model)
{
    struct prologue prologue = {.base = model->pc - BASE < MEMORY_PAGE ? BASE + MEMORY_PAGE : BASE,
                                .instructions = 1};
    if (model->flags != 0)
        set_flags(&prologue, model->flags);
    for (uint32_t reg = 0; reg < ISA_REGISTERS; reg++)
        add(&prologue, ISA_LDI, 0, reg, model->r[reg]);
    add(&prologue, ISA_JMP, 0, 0, model->pc);
    return prologue;
}

bool prologue_answers(const struct prologue *prologue, uint32_t address)
{
    return !prologue->entered || address - prologue->base < MEMORY_PAGE;
}

uint32_t prologue_word(const struct prologue *prologue, uint32_t address)
{
    uint32_t index = (address - prologue->base) / 4;
    if (index < prologue->count)
        return prologue->words[index];
    if (address / 4 == ISA_RESET_PC / 4 + 1)
        return prologue->base;
    return isa_insns[address / 4 == ISA_RESET_PC / 4 ? ISA_JMP : ISA_MOV].match;
}
