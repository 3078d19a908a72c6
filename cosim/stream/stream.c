/* The shape of a stream: data, a start for every register, a body that repeats, and an ending. */
#include "stream/stream.h"

#include "stream/builder.h"

#include <inttypes.h>
#include <stdlib.h>

static void add_start(struct builder *b)
{
    struct jump over = emit_jump(b, ISA_JMP);
    while (here(b) < DATA_START + DATA_SIZE)
        emit(b, pick_value(b));
    aim(b, over, here(b));
    for (uint32_t n = 0; n < ISA_REGISTERS; n++)
        emit_computation(b, encode(ISA_LDI, 0, n, 0));
}

/* The count of rounds lives in memory, so that the body has every register. Returns a register
 * that holds its address, and sets `*spare` to another. */
static uint32_t point_at_rounds(struct builder *b, uint32_t *spare)
{
    uint32_t base = pick_free(b);
    establish(b, base, ROUNDS_WORD);
    *spare = pick_free(b);
    return base;
}

static void add_body(struct builder *b, uint32_t length, uint32_t rounds)
{
    bool repeats = rounds > 1 && allows(b, ISA_STW);
    uint32_t left = 0;
    if (repeats) {
        uint32_t base = point_at_rounds(b, &left);
        establish(b, left, rounds);
        emit(b, encode(ISA_STW, left, base, 0));
        b->reserved = b->known = 0;
    }
    uint32_t top = here(b);
    for (size_t end = b->count + length; b->count < end;)
        add_piece(b);
    if (repeats) {
        uint32_t base = point_at_rounds(b, &left);
        emit(b, encode(ISA_LDW, base, 0, left));
        emit(b, encode(ISA_ADDI, left, -1U, left));
        emit(b, encode(ISA_STW, left, base, 0));
        struct jump done = {emit(b, encode(ISA_BEQI, left, 0, 0)), ISA_FIELD_REL12};
        aim(b, emit_jump(b, ISA_JMP), top);
        aim(b, done, here(b));
        b->reserved = b->known = 0;
    }
}

/* Enough for the body, its last piece, and what goes before and after. */
static size_t capacity(const struct stream_options *options)
{
    return (size_t)options->length + (size_t)2 * PIECE_WORDS;
}

static bool check(const struct stream_options *options, struct error *error)
{
    const struct stream_ending *ending = stream_endings;
    while (ending->name != NULL && ending->stop != options->ending)
        ending++;
    if (ending->name == NULL)
        return error_set(error, "a stream cannot end in that way");
    if ((options->features & ISA_HAS_BASE) == 0 || (options->features & ~MODEL_ALL_FEATURES) != 0)
        return error_set(error, "no core has the feature word %#" PRIx32, options->features);
    if (options->length > STREAM_MAX_LENGTH)
        return error_set(error, "a stream has at most %d words", STREAM_MAX_LENGTH);
    if (options->memory_size % 4 != 0 || options->memory_size > MEMORY_MAX_SIZE ||
        options->memory_size < ISA_RESET_PC + 4 * capacity(options))
        return error_set(error, "a stream of %" PRIu32 " words cannot run in %" PRIu32 " bytes",
                         options->length, options->memory_size);
    return true;
}

bool stream_make(const struct stream_options *options, struct stream *stream, struct error *error)
{
    if (!check(options, error))
        return false;
    struct builder b = {
        .random = random_start(options->seed, options->features),
        .features = options->features,
        .words = malloc(capacity(options) * sizeof *b.words),
        .capacity = capacity(options),
    };
    if (b.words == NULL)
        return error_system(error, "cannot make a stream");
    sort_rows(&b);
    add_start(&b);
    add_body(&b, options->length, options->rounds);
    add_ending(&b, options);
    *stream = (struct stream){b.words, b.count};
    return true;
}
