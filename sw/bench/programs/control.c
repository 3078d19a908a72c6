/* A motor's speed loop in single precision: a Kalman filter and a PID controller. IEEE arithmetic
 * is exact to the bit, so the checksum takes every bit. */
#include "bench.h"

#include <string.h>

enum {
    STEPS = 1500,
    STEPS_PER_GOAL = 250
};

static const float STEP_SECONDS = 0.001f;
static const float MOST_VOLTS = 24.0f;

struct kalman {
    float estimate, variance;
};

struct pid {
    float integral, last_error;
};

static float clamp(float value, float limit)
{
    if (value > limit)
        return limit;
    return value < -limit ? -limit : value;
}

static float estimate(struct kalman *filter, float reading)
{
    filter->variance += 0.05f;
    float gain = filter->variance / (filter->variance + 0.3f);
    filter->estimate += gain * (reading - filter->estimate);
    filter->variance *= 1.0f - gain;
    return filter->estimate;
}

static float steer(struct pid *pid, float error)
{
    float slope = (error - pid->last_error) / STEP_SECONDS;
    pid->last_error = error;
    pid->integral = clamp(pid->integral + error * STEP_SECONDS, 2.0f);
    return clamp(0.8f * error + 12.0f * pid->integral + 0.0004f * slope, MOST_VOLTS);
}

uint32_t benchmark(uint32_t seed)
{
    struct kalman filter = {0.0f, 1.0f};
    struct pid pid = {0.0f, 0.0f};
    float speed = 0.0f, goal = 0.0f;
    uint32_t checksum = 0;
    for (int step = 0; step < STEPS; step++) {
        if (step % STEPS_PER_GOAL == 0)
            goal = (float)(next_random(&seed) >> 24);
        float noise = (float)(int16_t)next_random(&seed) / 30000.0f;
        float volts = steer(&pid, goal - estimate(&filter, speed + noise));
        speed += (300.0f * volts - 20.0f * speed) * STEP_SECONDS;

        uint32_t bits;
        memcpy(&bits, &volts, sizeof bits);
        checksum = mix(checksum, bits);
    }
    return checksum;
}
