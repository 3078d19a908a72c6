/* Makes a stream on which a core and the model differ as short as it can. */
#ifndef SZ32_FUZZ_SHRINK_H
#define SZ32_FUZZ_SHRINK_H

#include "fuzz/specimen.h"

/* Replaces the specimen by ever smaller ones, until none is found, the time is up, or it is
 * interrupted. */
bool shrink_specimen(struct specimen *specimen, struct design *design, double seconds,
                     const volatile sig_atomic_t *interrupted, struct error *error);

#endif
