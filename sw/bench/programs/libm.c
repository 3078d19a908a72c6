/* libm in double precision, and so the soft floating point under it. */
#include "bench.h"

#include <math.h>

enum {
    POINTS = 120
};

/* C libraries may differ in the last bit, so the checksum takes eight decimal places. */
static uint32_t mix_real(uint32_t checksum, double value)
{
    return mix(checksum, (uint32_t)lround(value * 1e8));
}

uint32_t benchmark(uint32_t seed)
{
    uint32_t checksum = 0;
    for (int i = 0; i < POINTS; i++) {
        double x = next_random(&seed) * 0x1p-29, y = next_random(&seed) * 0x1p-32;
        const double results[] = {sin(x),     cos(y),    atan2(y, x), exp(-x),
                                  log(x + y), pow(x, y), sqrt(x)};
        for (size_t k = 0; k < LENGTH(results); k++)
            checksum = mix_real(checksum, results[k]);
    }
    return checksum;
}
