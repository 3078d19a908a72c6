/* What C sees of your assembly. */
#ifndef LAB_H
#define LAB_H

#include <stdint.h>

/* puzzles.s */
extern const uint32_t puzzles[10][2];

/* wide.s */
uint64_t add64(uint64_t a, uint64_t b);
uint64_t sub64(uint64_t a, uint64_t b);
uint32_t below64(uint64_t a, uint64_t b);

/* saturate.s */
int32_t add_saturated(int32_t a, int32_t b);

/* long.s */
uint32_t add_words(uint32_t *sum, const uint32_t *a, const uint32_t *b, uint32_t count);

#endif
