/* Runs a trial on the student's code, and prints each result as a line of eight hex digits. */
#include <unistd.h>

#include "trial.h"

uint32_t trial_state;

uint32_t trial_theirs(uint32_t own)
{
    char line[9];
    for (uint32_t i = 0; i < 8; i++)
        line[i] = "0123456789abcdef"[own >> (28 - 4 * i) & 15];
    line[8] = '\n';
    write(STDOUT_FILENO, line, sizeof line);
    return own;
}

void trial_word(uint32_t value, const char *format, ...)
{
    (void)format;
    trial_theirs(value);
}

void trial_wide(uint64_t value, const char *format, ...)
{
    (void)format;
    trial_theirs((uint32_t)(value >> 32));
    trial_theirs((uint32_t)value);
}

void trial_fail(const char *format, ...)
{
    (void)format;
}

int main(int argc, char **argv)
{
    char line[24] = "1";
#ifdef SEED_IS_TYPED
    /* A system on a chip has no arguments. */
    read(STDIN_FILENO, line, sizeof line - 1);
#endif
    trial_seed(argc > 1 ? argv[1] : line);
    trial();
    return 0;
}
