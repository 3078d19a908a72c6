/* Fixed-point audio: a 32-tap FIR filter, then a biquad with a 64-bit sum, on 16-bit samples. */
#include "bench.h"

#include <string.h>

enum {
    TAPS = 32,
    BLOCK = 256,
    BLOCKS = 48
};

struct biquad {
    int32_t b0, b1, b2, a1, a2; /* 28 bits after the point */
    int32_t x1, x2, y1, y2;
};

static int16_t saturate(int32_t value)
{
    if (value > INT16_MAX)
        return INT16_MAX;
    if (value < INT16_MIN)
        return INT16_MIN;
    return (int16_t)value;
}

static void run_fir(const int16_t *taps, const int16_t *in, int16_t *out)
{
    for (int i = 0; i < BLOCK; i++) {
        int32_t sum = 0;
        for (int k = 0; k < TAPS; k++)
            sum += taps[k] * in[i + k];
        out[i] = saturate(sum >> 12);
    }
}

static void run_biquad(struct biquad *f, int16_t *samples)
{
    for (int i = 0; i < BLOCK; i++) {
        int64_t sum = (int64_t)f->b0 * samples[i] + (int64_t)f->b1 * f->x1 +
                      (int64_t)f->b2 * f->x2 - (int64_t)f->a1 * f->y1 - (int64_t)f->a2 * f->y2;
        f->x2 = f->x1;
        f->x1 = samples[i];
        f->y2 = f->y1;
        f->y1 = (int32_t)(sum >> 28);
        samples[i] = saturate(f->y1);
    }
}

uint32_t benchmark(uint32_t seed)
{
    struct biquad low_pass = {18107387, 36214774, 18107387, -306816492, 110810585, 0, 0, 0, 0};
    int16_t taps[TAPS], in[TAPS + BLOCK] = {0}, out[BLOCK];
    for (int k = 0; k < TAPS; k++)
        taps[k] = (int16_t)((int32_t)next_random(&seed) >> 21);

    uint32_t checksum = 0;
    for (int block = 0; block < BLOCKS; block++) {
        memcpy(in, in + BLOCK, sizeof taps);
        for (int i = 0; i < BLOCK; i++)
            in[TAPS + i] = (int16_t)next_random(&seed);
        run_fir(taps, in, out);
        run_biquad(&low_pass, out);
        for (int i = 0; i < BLOCK; i++)
            checksum = mix(checksum, (uint16_t)out[i]);
    }
    return checksum;
}
