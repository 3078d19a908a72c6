/* The files that a run writes. */
#ifndef SZ32_RUN_OUTPUTS_H
#define SZ32_RUN_OUTPUTS_H

#include "base/output.h"
#include "door/design.h"
#include "run/options.h"

struct outputs {
    struct output stats, trace, wave; /* closed unless asked for */
    enum design_wave wave_kind;
};

/* Refuses names that would destroy an input or each other. Needs outputs_discard even on failure.
 */
bool outputs_open(struct outputs *outputs, const struct run_options *options, struct error *error);

/* Drops the files that have not been committed. */
void outputs_discard(struct outputs *outputs);

#endif
