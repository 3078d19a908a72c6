/* Runs a trial on the lab's reference, and compares each result with the next line of play.c's. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "trial.h"

enum {
    SHOWN = 3
};

uint32_t trial_state;
static uint32_t failures;

static _Noreturn void give_up(const char *why)
{
    puts(why);
    exit(1);
}

uint32_t trial_theirs(uint32_t own)
{
    char line[16];
    (void)own;
    if (!fgets(line, sizeof line, stdin))
        give_up("The program ended before all of its results were there.");
    if (strspn(line, "0123456789abcdef") != 8 || line[8] != '\n')
        give_up("The program printed something of its own. Only the check may print.");
    return strtoul(line, NULL, 16);
}

static void compare(uint64_t expected, uint64_t got, int digits, const char *format, va_list values)
{
    if (got == expected || failures++ >= SHOWN)
        return;
    vprintf(format, values);
    printf(": expected 0x%0*llx, got 0x%0*llx\n", digits, expected, digits, got);
}

void trial_word(uint32_t value, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    compare(value, trial_theirs(0), 8, format, values);
    va_end(values);
}

void trial_wide(uint64_t value, const char *format, ...)
{
    uint64_t got = (uint64_t)trial_theirs(0) << 32;
    got |= trial_theirs(0);
    va_list values;
    va_start(values, format);
    compare(value, got, 16, format, values);
    va_end(values);
}

void trial_fail(const char *format, ...)
{
    if (failures++ >= SHOWN)
        return;
    va_list values;
    va_start(values, format);
    vprintf(format, values);
    va_end(values);
    putchar('\n');
}

int main(int argc, char **argv)
{
    trial_seed(argc > 1 ? argv[1] : "1");
    trial();
    if (failures > SHOWN)
        printf("and %" PRIu32 " more\n", failures - SHOWN);
    if (getchar() != EOF)
        give_up("The program printed something of its own. Only the check may print.");
    return failures > 0;
}
