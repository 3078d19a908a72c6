/* Pieces that compute, and ways to get a chosen value into a register. */
#include "stream/builder.h"

void wrote(struct builder *b, uint32_t registers)
{
    b->known &= ~registers;
    for (; registers != 0; registers &= registers - 1) {
        b->recent[2] = b->recent[1];
        b->recent[1] = b->recent[0];
        b->recent[0] = (uint32_t)__builtin_ctz(registers);
    }
}

void wrote_value(struct builder *b, uint32_t n, uint32_t value)
{
    wrote(b, 1U << n);
    b->known |= 1U << n;
    b->values[n] = value;
}

void emit_computation(struct builder *b, uint32_t word)
{
    enum isa_op op = isa_decode(word);
    emit(b, word);
    if (isa_words(op) == 2)
        emit(b, pick_value(b));
    if (has_field(op, ISA_FIELD_N4))
        wrote(b, 1U << isa_extract(ISA_FIELD_N4, word));
    if (has_field(op, ISA_FIELD_N2))
        wrote(b, 1U << isa_extract(ISA_FIELD_N2, word));
}

/* Flags are set by few rows, but read by many conditions, so those rows get extra turns. */
void add_computation(struct builder *b)
{
    enum isa_op op = one_in(b, 2) ? ISA_CMP : ISA_CMPI;
    if (!allows(b, op) || !one_in(b, 12))
        op = pick_op(b, GROUP_COMPUTE);
    emit_computation(b, draft(b, op));
}

/* Varies the distance from a write to its use. */
void add_filler(struct builder *b)
{
    for (uint32_t count = one_in(b, 3) ? 1 + below(b, 2) : 0; count > 0; count--)
        add_computation(b);
}

/* Without fresh values, registers would soon hold little but zeros and addresses. */
void add_constant(struct builder *b)
{
    emit_computation(b, draft(b, ISA_LDI));
}

void add_carry_chain(struct builder *b)
{
    static const enum isa_op ops[] = {ISA_ADD, ISA_ADDC, ISA_SUB, ISA_SUBC, ISA_SETCC, ISA_MOVCC};
    for (uint32_t count = 2 + below(b, 3); count > 0; count--) {
        enum isa_op op = ops[below(b, sizeof ops / sizeof *ops)];
        if (allows(b, op))
            emit_computation(b, draft(b, op));
    }
}

static size_t emit_ldi(struct builder *b, uint32_t value, uint32_t n)
{
    emit(b, encode(ISA_LDI, 0, n, 0));
    return emit(b, value);
}

/* Copies one register to another through some unit of the core, since each has its own path for
 * forwarding a result. */
static void emit_copy(struct builder *b, uint32_t from, uint32_t to)
{
    static const enum isa_op ops[] = {ISA_ADDI, ISA_LSRI, ISA_MULI,    ISA_DIVU,
                                      ISA_MOV2, ISA_LDW,  ISA_LDW_POST};
    enum isa_op op = ops[below(b, sizeof ops / sizeof *ops)];
    if (!allows(b, op)) {
        emit(b, encode(ISA_MOV, from, to, 0));
    } else if (op == ISA_DIVU) {
        emit_ldi(b, 1, to);
        emit(b, encode(op, from, to, to));
    } else if (op == ISA_MOV2) {
        emit(b, with(encode(op, from, to, to), ISA_FIELD_N2, from));
    } else if (op == ISA_LDW || op == ISA_LDW_POST) {
        emit_ldi(b, SCRATCH_WORD, to);
        emit(b, encode(ISA_STW, from, to, 0));
        emit(b, encode(op, to, 0, to));
    } else {
        emit(b, encode(op, from, op == ISA_MULI, to));
    }
}

size_t establish_later(struct builder *b, uint32_t n)
{
    b->reserved |= 1U << n;
    uint32_t first = one_in(b, 2) ? n : pick_free(b);
    size_t index = emit_ldi(b, 0, first);
    if (first != n) {
        emit_copy(b, first, n);
        wrote(b, 1U << first);
    }
    wrote(b, 1U << n);
    return index;
}

void establish(struct builder *b, uint32_t n, uint32_t value)
{
    uint32_t from = pick_source(b);
    uint32_t sum = encode(ISA_ADDI, from, 0, n);
    uint32_t move = encode(ISA_MOVI, 0, n, 0);
    if (allows(b, ISA_ADDI) && b->known >> from & 1 &&
        isa_insert(ISA_FIELD_IMM17, value - b->values[from], &sum))
        emit(b, sum);
    else if (allows(b, ISA_MOVI) && one_in(b, 2) && isa_insert(ISA_FIELD_IMM24, value, &move))
        emit(b, move);
    else
        b->words[establish_later(b, n)] = value;
    b->reserved |= 1U << n;
    wrote_value(b, n, value);
}
