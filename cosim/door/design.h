/* The door to hardware: finds or builds the shared library of a verilated core, and loads it. */
#ifndef SZ32_DOOR_DESIGN_H
#define SZ32_DOOR_DESIGN_H

#include "base/error.h"

#include <stdint.h>

enum design_wave {
    DESIGN_WAVE_NONE,
    DESIGN_WAVE_FST,
    DESIGN_WAVE_VCD,
};

struct design_request {
    const char *core;      /* "mini", "classic" or "swift"; ignored if `folder` is set */
    const char *folder;    /* holds the Verilog of a user's module sz32_core */
    enum design_wave wave; /* the kind of waveform file that the build can write */
};

struct bench_door;
struct design;

/* Null on failure. A build says so on standard error, where Verilog's errors go too. */
struct design *design_open(const struct design_request *request, struct error *error);

/* Takes null. */
void design_close(struct design *design);

/* The core's feature word. */
uint32_t design_features(const struct design *design);

/* Makes and runs instances of the design: see bench/bench.h. */
const struct bench_door *design_door(const struct design *design);

#endif
