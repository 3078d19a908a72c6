/* The instruction table as C: encoding, decoding and printing, for binutils and cosim alike. */
#ifndef SZ32_ISA_H
#define SZ32_ISA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ISA_RESET_PC UINT32_C(0x000ffffc)
#define ISA_INTERRUPT_PC UINT32_C(0x000ffff8)

/* The word that a core retires as it takes an interrupt. In a program it is illegal. */
#define ISA_INTERRUPT UINT32_C(0x0000e000)

enum {
    ISA_REGISTERS = 16,
    ISA_DP = 14,
    ISA_SP = 15,
    ISA_UNITS = 16,     /* of `custom` */
    ISA_STATUS_I = 16,  /* in the status word, above the flags: interrupts are on */
    ISA_OPERANDS = 4,   /* the most fields in a format */
    ISA_TEXT_SIZE = 96, /* holds any disassembled instruction */
};

/* The flags as one number, in the order of their names. */
enum isa_flag {
    ISA_FLAG_C = 1,
    ISA_FLAG_V = 2,
    ISA_FLAG_Z = 4,
    ISA_FLAG_S = 8,
};

/* What a field's value means, and how assembly spells it. */
enum isa_kind {
    ISA_KIND_NONE,
    ISA_KIND_REGISTER,  /* "r4" */
    ISA_KIND_DATA,      /* the next word: "#0x1234" */
    ISA_KIND_ADDRESS,   /* the next word: "0x1234" */
    ISA_KIND_SIGNED,    /* "#-4" */
    ISA_KIND_UNSIGNED,  /* "#4" */
    ISA_KIND_SCALE,     /* " lsl 2", or nothing for 0 */
    ISA_KIND_SHIFT,     /* kind * 32 + count: " asr 7", or nothing for 0 */
    ISA_KIND_MASK,      /* one run of ones, stored as highest bit * 32 + lowest bit: "#0xff0" */
    ISA_KIND_OFFSET,    /* signed: " + 8", " - 8", or nothing for 0 */
    ISA_KIND_STEP,      /* signed: "-4" */
    ISA_KIND_TARGET,    /* signed bytes from the instruction, spelt as an address */
    ISA_KIND_LIST,      /* bit n stands for Rn: "{r0, r8-r10}" */
    ISA_KIND_FRAME,     /* ", #24", or nothing for the size of the list */
    ISA_KIND_CONDITION, /* the end of the mnemonic */
};

enum isa_field_id {
#define ISA_FIELD(name, ...) ISA_FIELD_##name,
#include "table.def"
    ISA_FIELDS
};

enum isa_format_id {
#define ISA_FORMAT(name, ...) ISA_FORMAT_##name,
#include "table.def"
    ISA_FORMATS
};

/* ISA_ILLEGAL is no row: it is what other words decode to, and the number of rows. */
enum isa_op {
#define ISA_INSN(name, ...) ISA_##name,
#include "table.def"
    ISA_ILLEGAL
};

enum isa_condition {
#define ISA_CONDITION(name, suffix, code, test) ISA_IF_##name = (code),
#include "table.def"
    ISA_CONDITIONS
};

enum isa_shift {
#define ISA_SHIFT(name, word, code) ISA_SHIFT_##name = (code),
#include "table.def"
    ISA_SHIFTS
};

enum isa_feature {
#define ISA_FEATURE(name, word, bit) ISA_HAS_##name = 1 << (bit),
#include "table.def"
};

enum isa_fault {
#define ISA_FAULT(name, code, text) ISA_FAULT_##name = (code),
#include "table.def"
    ISA_FAULTS
};

struct isa_field {
    const char *name;
    enum isa_kind kind;
    uint8_t shift;
    struct isa_run {
        uint8_t low;
        uint8_t width;
    } runs[3]; /* most significant first; unused ones have no width */
};

struct isa_format {
    const char *syntax;
    enum isa_field_id fields[ISA_OPERANDS];
};

struct isa_insn {
    const char *name;
    const char *mnemonic;
    const char *effect;
    uint32_t match; /* the word with every field zero */
    enum isa_format_id format;
    enum isa_feature feature;
};

extern const struct isa_field isa_fields[ISA_FIELDS];
extern const struct isa_format isa_formats[ISA_FORMATS];
extern const struct isa_insn isa_insns[ISA_ILLEGAL];
extern const char *const isa_condition_names[ISA_CONDITIONS];
extern const char *const isa_shift_names[ISA_SHIFTS];
extern const char *const isa_fault_names[ISA_FAULTS];

/* The bits of a word that a field occupies. */
uint32_t isa_field_bits(enum isa_field_id field);

/* The least and greatest value of a numeric field; values are multiples of 1 << shift. */
void isa_field_range(enum isa_field_id field, int64_t *least, int64_t *greatest);

/* A field's value: sign-extended, scaled, and for a mask the 32-bit mask itself. */
uint32_t isa_extract(enum isa_field_id field, uint32_t word);

/* Sets a field of *word. False, with *word unchanged, if the field cannot hold the value. */
bool isa_insert(enum isa_field_id field, uint32_t value, uint32_t *word);

/* The bits of a word that must equal the row's `match`. */
uint32_t isa_fixed_bits(enum isa_op op);

/* The instruction's length in words: 1 or 2. */
uint32_t isa_words(enum isa_op op);

/* The row that a word belongs to, whatever features it needs, or ISA_ILLEGAL. */
enum isa_op isa_decode(uint32_t word);

/* Writes the instruction at `pc` as assembly; `next` is the word after it. A word that is no
 * instruction, or that no assembly gives, comes out as ".word". An address that the instruction
 * jumps to always ends the text. */
void isa_disassemble(uint32_t pc, uint32_t word, uint32_t next, char text[ISA_TEXT_SIZE]);

/* Spells the text of a `custom` instruction with the name of its unit, which may be null. */
void isa_name_unit(char text[ISA_TEXT_SIZE], const char *name);

/* A program names each unit with an absolute symbol: this, and the name. Its value is the unit. */
#define ISA_UNIT_SYMBOL "__sz32_unit_"

#endif
