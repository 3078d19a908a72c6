/* The GPIO's pads, and what all pin-level models share. */
#include "soc/outside.h"

#include <stdarg.h>
#include <stdio.h>

void outside_fail(struct outside *outside, const char *format, ...)
{
    struct bench *bench = outside->bench;
    va_list arguments;
    va_start(arguments, format);
    if (bench->ending[0] == '\0')
        (void)vsnprintf(bench->ending, sizeof bench->ending, format, arguments);
    va_end(arguments);
    bench->deadline = 0;
}

/* A pad that is not driven is pulled low. */
static void clock_pads(struct outside *outside)
{
    enum {
        IN,
        OUT,
        DRIVE
    };
    outside->pins[IN] = outside->pins[OUT] & outside->pins[DRIVE];
}

const struct outside_kind outside_pads = {.clock = clock_pads};
