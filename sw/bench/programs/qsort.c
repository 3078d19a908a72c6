/* The C library's qsort, on integers and on records with names. */
#include "bench.h"

#include <stdlib.h>
#include <string.h>

enum {
    NUMBERS = 6000,
    RECORDS = 2000,
    NAME_SIZE = 16
};

struct record {
    char name[NAME_SIZE];
    uint32_t number;
};

static int by_value(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* No two records are equal, so every qsort gives the same order. */
static int by_name(const void *left, const void *right)
{
    const struct record *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : by_value(&a->number, &b->number);
}

uint32_t benchmark(uint32_t seed)
{
    static uint32_t numbers[NUMBERS];
    static struct record records[RECORDS];
    for (size_t i = 0; i < NUMBERS; i++)
        numbers[i] = next_random(&seed);
    for (uint32_t i = 0; i < RECORDS; i++) {
        make_text(records[i].name, NAME_SIZE, numbers[i]);
        records[i].number = i;
    }

    qsort(numbers, NUMBERS, sizeof numbers[0], by_value);
    qsort(records, RECORDS, sizeof records[0], by_name);

    uint32_t checksum = 0;
    for (size_t i = 0; i < NUMBERS; i++)
        checksum = mix(checksum, numbers[i]);
    for (size_t i = 0; i < RECORDS; i++)
        checksum = mix(checksum, records[i].number);
    return checksum;
}
