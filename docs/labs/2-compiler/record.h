/* Part 2. Put the members in an order that wastes as little room as it can. */
#ifndef RECORD_H
#define RECORD_H

#include <stdbool.h>
#include <stdint.h>

struct record {
    char kind;
    uint64_t stamp;
    uint16_t port;
    const char *name;
    bool valid;
    int32_t count;
    uint8_t level;
    int16_t change;
};

#endif
