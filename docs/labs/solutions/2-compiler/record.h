/* Part 2. Put the members in an order that wastes as little room as it can. */
#ifndef RECORD_H
#define RECORD_H

#include <stdbool.h>
#include <stdint.h>

struct record {
    uint64_t stamp;
    const char *name;
    int32_t count;
    uint16_t port;
    int16_t change;
    char kind;
    bool valid;
    uint8_t level;
};

#endif
