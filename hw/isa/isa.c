/* The instruction table's rows, and the way between words and field values. */
#include "isa.h"

const struct isa_field isa_fields[ISA_FIELDS] = {
#define ISA_FIELD(name, kind, shift, h0, l0, h1, l1, h2, l2)                                       \
    {#name,                                                                                        \
     ISA_KIND_##kind,                                                                              \
     shift,                                                                                        \
     {{l0, (h0) + 1 - (l0)}, {l1, (h1) + 1 - (l1)}, {l2, (h2) + 1 - (l2)}}},
#include "table.def"
};

const struct isa_format isa_formats[ISA_FORMATS] = {
#define ISA_FORMAT(name, syntax, f0, f1, f2, f3)                                                   \
    {syntax, {ISA_FIELD_##f0, ISA_FIELD_##f1, ISA_FIELD_##f2, ISA_FIELD_##f3}},
#include "table.def"
};

const struct isa_insn isa_insns[ISA_ILLEGAL] = {
#define ISA_INSN(name, mnemonic, opcode, format, feature, effect)                                  \
    {#name, mnemonic, effect, (opcode) << 8, ISA_FORMAT_##format, ISA_HAS_##feature},
#include "table.def"
};

const char *const isa_condition_names[ISA_CONDITIONS] = {
#define ISA_CONDITION(name, suffix, code, test) [code] = (suffix),
#include "table.def"
};

const char *const isa_shift_names[ISA_SHIFTS] = {
#define ISA_SHIFT(name, word, code) [code] = (word),
#include "table.def"
};

const char *const isa_fault_names[ISA_FAULTS] = {
#define ISA_FAULT(name, code, text) [code] = (text),
#include "table.def"
};

/* Each field's and each format's bits, as constants (hence signed), so that decoding is quick. */
#define RUN_BITS(high, low) ((UINT64_C(2) << (high)) - (UINT64_C(1) << (low)))
enum {
#define ISA_FIELD(name, kind, shift, h0, l0, h1, l1, h2, l2)                                       \
    FIELD_BITS_##name = (int32_t)(RUN_BITS(h0, l0) + RUN_BITS(h1, l1) + RUN_BITS(h2, l2)),
#define ISA_FORMAT(name, syntax, f0, f1, f2, f3)                                                   \
    FORMAT_BITS_##name = FIELD_BITS_##f0 + FIELD_BITS_##f1 + FIELD_BITS_##f2 + FIELD_BITS_##f3,
#include "table.def"
};

static const uint32_t field_bits[ISA_FIELDS] = {
#define ISA_FIELD(name, ...) (uint32_t) FIELD_BITS_##name,
#include "table.def"
};

static const uint32_t fixed_bits[ISA_ILLEGAL] = {
#define ISA_INSN(name, mnemonic, opcode, format, ...) ~(uint32_t)FORMAT_BITS_##format,
#include "table.def"
};

static uint32_t low_ones(uint32_t count)
{
    return (uint32_t)((UINT64_C(1) << count) - 1);
}

static uint32_t width_of(const struct isa_field *field)
{
    return (uint32_t)field->runs[0].width + field->runs[1].width + field->runs[2].width;
}

static bool is_signed(const struct isa_field *field)
{
    return field->kind == ISA_KIND_SIGNED || field->kind == ISA_KIND_OFFSET ||
           field->kind == ISA_KIND_STEP || field->kind == ISA_KIND_TARGET;
}

uint32_t isa_field_bits(enum isa_field_id field)
{
    return field_bits[field];
}

void isa_field_range(enum isa_field_id field, int64_t *least, int64_t *greatest)
{
    const struct isa_field *row = &isa_fields[field];
    int64_t span = INT64_C(1) << (width_of(row) + row->shift);
    *least = is_signed(row) ? -span / 2 : 0;
    *greatest = *least + span - (INT64_C(1) << row->shift);
}

uint32_t isa_extract(enum isa_field_id field, uint32_t word)
{
    const struct isa_field *row = &isa_fields[field];
    uint32_t raw = 0;
    for (size_t i = 0; i < 3; i++) {
        struct isa_run run = row->runs[i];
        raw = (raw << run.width) | ((word >> run.low) & low_ones(run.width));
    }
    if (row->kind == ISA_KIND_MASK)
        return low_ones(raw / 32 + 1) & ~low_ones(raw % 32);
    if (is_signed(row)) {
        uint32_t sign = (low_ones(width_of(row)) >> 1) + 1;
        raw = (raw ^ sign) - sign;
    }
    return raw << row->shift;
}

bool isa_insert(enum isa_field_id field, uint32_t value, uint32_t *word)
{
    const struct isa_field *row = &isa_fields[field];
    uint32_t raw = value >> row->shift;
    if (row->kind == ISA_KIND_MASK) {
        if (value == 0)
            return false;
        raw = (uint32_t)(31 - __builtin_clz(value)) * 32 + (uint32_t)__builtin_ctz(value);
    }
    uint32_t result = *word & ~field_bits[field];
    for (size_t i = 3; i-- > 0;) {
        struct isa_run run = row->runs[i];
        result |= (raw & low_ones(run.width)) << run.low;
        raw >>= run.width;
    }
    if (isa_extract(field, result) != value)
        return false;
    *word = result;
    return true;
}

uint32_t isa_fixed_bits(enum isa_op op)
{
    return fixed_bits[op];
}

uint32_t isa_words(enum isa_op op)
{
    if (op == ISA_ILLEGAL)
        return 1;
    enum isa_kind first = isa_fields[isa_formats[isa_insns[op].format].fields[0]].kind;
    return first == ISA_KIND_DATA || first == ISA_KIND_ADDRESS ? 2 : 1;
}

enum isa_op isa_decode(uint32_t word)
{
    size_t op = 0;
    while (op < ISA_ILLEGAL && (word & fixed_bits[op]) != isa_insns[op].match)
        op++;
    return (enum isa_op)op;
}
