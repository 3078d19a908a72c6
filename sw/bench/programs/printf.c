/* The C library's snprintf, on lines of strings, integers and floating-point numbers. */
#include "bench.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LINES = 400,
    INTEGER_LINES_PER_REAL = 4
};

uint32_t benchmark(uint32_t seed)
{
    uint32_t checksum = 0;
    for (int i = 0; i < LINES; i++) {
        char line[100];
        uint32_t value = next_random(&seed);
        int size = snprintf(line, sizeof line, "%4d %-8s %" PRIu32 " %08" PRIx32 " %+d%c", i,
                            value & 1 ? "motor" : "sensor", value, value, (int16_t)value, '\n');
        checksum = mix_bytes(checksum, line, (size_t)size);

        if (i % INTEGER_LINES_PER_REAL == 0) {
            double real = (int32_t)value / 7001.0;
            size = snprintf(line, sizeof line, "%.3f %e %g", real, real, 1 / real);
            checksum = mix_bytes(checksum, line, (size_t)size);
        }
    }
    return checksum;
}
