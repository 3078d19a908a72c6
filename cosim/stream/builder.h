/* A stream under construction, and the pieces that it is put together from. */
#ifndef SZ32_STREAM_BUILDER_H
#define SZ32_STREAM_BUILDER_H

#include "base/random.h"
#include "isa.h"

/* Where a stream keeps things. */
enum {
    /* Random data follows the first `jmp`. Accesses aim at its middle third; lists and rounded
     * addresses may stray into the others. */
    DATA_START = ISA_RESET_PC + 8,
    WINDOW_SIZE = 96,
    WINDOW_START = DATA_START + WINDOW_SIZE,
    DATA_SIZE = 3 * WINDOW_SIZE,
    /* Below the program, out of the way of random stores. */
    SCRATCH_WORD = 0x1000,
    ROUNDS_WORD = 0x1004,
    STACK_START = 0x2000,
    UNWRITTEN_START = 0x10000,
};

/* Nesting stops once an outermost piece is this long, so every branch in it can reach. */
enum {
    NESTING_WORDS = 400,
    PIECE_WORDS = 2048,
};

/* The rows of the table, by what a stream must arrange for them. */
enum group {
    GROUP_COMPUTE,
    GROUP_ACCESS, /* loads, stores and lists */
    GROUP_BRANCH, /* conditional */
    GROUP_JUMP,
    GROUP_CALL,
    GROUP_RETURN,
    GROUP_TRAP,
    GROUPS
};

struct builder {
    struct random random;
    uint32_t features;
    uint32_t *words;
    size_t count;
    size_t capacity;
    size_t piece_start; /* of the outermost piece */
    uint32_t depth;
    bool in_function;
    uint32_t reserved; /* bit n: Rn holds a counter or an address, and must be left alone */
    uint32_t known;    /* bit n: Rn is sure to hold values[n] here */
    uint32_t values[ISA_REGISTERS];
    uint32_t recent[3]; /* the last registers written, favoured so as to make hazards */
    struct {
        enum isa_op ops[ISA_ILLEGAL];
        uint32_t count;
    } groups[GROUPS]; /* only rows that the features allow */
};

/* builder.c: choices */
void sort_rows(struct builder *b);
bool allows(const struct builder *b, enum isa_op op);
bool has_field(enum isa_op op, enum isa_field_id field);
uint32_t below(struct builder *b, uint32_t bound);
bool one_in(struct builder *b, uint32_t times);
enum isa_op pick_op(struct builder *b, enum group group);
uint32_t pick_value(struct builder *b);
uint32_t pick_source(struct builder *b);
uint32_t pick_free(struct builder *b); /* a register that is not reserved */
uint32_t pick_illegal(struct builder *b);

/* builder.c: words */
uint32_t draft(struct builder *b, enum isa_op op); /* random fields; writes no reserved register */
uint32_t with(uint32_t word, enum isa_field_id field, uint32_t value);
uint32_t encode(enum isa_op op, uint32_t first, uint32_t second, uint32_t third);
uint32_t here(const struct builder *b);
size_t emit(struct builder *b, uint32_t word); /* returns its index */

/* values.c */
void wrote(struct builder *b, uint32_t registers);
void wrote_value(struct builder *b, uint32_t n, uint32_t value);
void emit_computation(struct builder *b, uint32_t word);
void add_computation(struct builder *b);
void add_filler(struct builder *b);
void add_constant(struct builder *b);
void add_carry_chain(struct builder *b);
/* Both leave Rn reserved. `establish_later` returns the index of the word to fill in. */
void establish(struct builder *b, uint32_t n, uint32_t value);
size_t establish_later(struct builder *b, uint32_t n);

/* access.c */
uint32_t access_size(enum isa_op op);
bool uses_stack(enum isa_op op);
void emit_access(struct builder *b, enum isa_op op, uint32_t word, uint32_t address);
void add_access(struct builder *b);
void add_rewrite(struct builder *b);

/* flow.c */
struct jump {
    size_t index;            /* of the word that says where to */
    enum isa_field_id field; /* in that word; ISA_FIELD_NONE if it is a whole address */
};
struct jump emit_jump(struct builder *b, enum isa_op op);
struct jump emit_return(struct builder *b);
void aim(struct builder *b, struct jump jump, uint32_t target);
void add_piece(struct builder *b);

/* ending.c */
struct stream_options;
void add_ending(struct builder *b, const struct stream_options *options);

#endif
