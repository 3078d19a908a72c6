/* The functions of this lab. */
#ifndef LAB_H
#define LAB_H

#include <stdint.h>

/* decoded.c, and mystery.s */
struct parcel {
    uint8_t zone;
    uint8_t marks;
    int16_t weight;
    int32_t price;
    const struct parcel *next;
};

int32_t first(int32_t a, int32_t b);
int32_t second(const struct parcel *list, uint32_t a);
uint32_t third(uint32_t a, uint32_t b, uint32_t c);

/* calls.s */
uint32_t weigh(uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t e, uint32_t f);
uint32_t fold(const uint32_t *words, uint32_t count, uint32_t (*join)(uint32_t, uint32_t),
              uint32_t start);

/* dim.c */
void dim(char *text, uint32_t *checksum);

#endif
