/* What the test bench of a system on a chip shares with the library, besides bench.h. */
#ifndef SZ32_DOOR_SYSTEM_H
#define SZ32_DOOR_SYSTEM_H

#include "bench.h"

enum {
    BENCH_DEVICES = 64,
    BENCH_PINS = 32, /* of a device */
};

struct bench_system {
    uint32_t pins[BENCH_DEVICES][BENCH_PINS]; /* in the description's order */

    /* `attend` sees a clock in which an output changes, and clock `wake`. The inputs that it sets
     * hold from the next. */
    uint64_t changed; /* a bit for each device */
    uint64_t wake;
    void (*attend)(struct bench *bench);
    bool busy; /* something is still going out through the pins */

    /* Sees each access above the memories, as it is answered. */
    void (*notice)(struct bench *bench, const struct bench_request *request);
};

#endif
