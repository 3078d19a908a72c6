/* What the benchmark programs share. Each is built for sz32, for RV32IM and for the host, and must
 * give the same checksum on all of them, whatever their byte order and word size. */
#ifndef SZ32_BENCH_H
#define SZ32_BENCH_H

#include <stddef.h>
#include <stdint.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* Each program defines this: a few million instructions of work on input drawn from the seed,
 * which is not zero. Returns a checksum of the results. */
uint32_t benchmark(uint32_t seed);

/* Marsaglia's xorshift. */
static inline uint32_t next_random(uint32_t *state)
{
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return *state;
}

/* Any one wrong value changes the checksum, since each step can be undone. */
static inline uint32_t mix(uint32_t checksum, uint32_t value)
{
    return ((checksum << 5 | checksum >> 27) ^ value) * 0x01000193;
}

uint32_t mix_bytes(uint32_t checksum, const void *bytes, size_t size);

/* Fills `text` with lines of words and numbers, like a log, and ends it with a zero. */
void make_text(char *text, size_t size, uint32_t seed);

/* Ends the program with status 1 unless the condition holds. */
void require(int condition);

#endif
