/* The memory that a core sees: its own copy of RAM, and the host's ports.
 *
 * The test bench serves plain accesses itself. All else comes here: stalls, errors, pages not yet
 * used, stores to the host, and breaches of the bus rules. */
#ifndef SZ32_LOCKSTEP_BUS_H
#define SZ32_LOCKSTEP_BUS_H

#include "base/random.h"
#include "door/bench/bench.h"
#include "model/memory.h"

enum bus_breach {
    BUS_SOUND,
    BUS_OVERLAP,     /* a request while another is open */
    BUS_FETCH_WRITE, /* a fetch that writes */
    BUS_FETCH_LANES, /* a fetch of part of a word */
};

struct bus_port {
    bool open;
    uint32_t delay; /* clocks left before the answer */
    struct bench_request request;
    uint64_t answer; /* of a fetch, which reads as early as the rules allow */
};

struct bus {
    struct bench bench; /* first, so that its callback can find the rest */
    struct memory *memory;
    struct bus_port ports[BENCH_PORTS];

    /* Call bus_refresh after changing these. */
    bool has_host;
    bool stalls;
    bool starved; /* no fetch is answered any more, and the host refuses all */
    /* Stores that the host has accepted but not yet served. It may write to RAM when it does, so
     * data accesses to RAM wait until then. */
    uint32_t host_backlog;

    struct random random;
    enum bus_breach breach; /* the first */
    uint64_t breach_cycle;
};

/* Gives the bus a memory, with no request open. */
void bus_connect(struct bus *bus, struct memory *memory);

void bus_refresh(struct bus *bus);

#endif
