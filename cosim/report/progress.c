/* Draws the progress line with carriage returns and spaces, which any terminal takes. */
#include "report/progress.h"

#include "base/words.h"

#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static const double first_delay = 1.0, interval = 0.25; /* seconds */

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

struct progress progress_start(FILE *stream)
{
    double start = now();
    return (struct progress){isatty(fileno(stream)) ? stream : NULL, start, start + first_delay, 0};
}

/* A line that wrapped could not be wiped. */
static int fit(FILE *terminal, int length)
{
    struct winsize size = {0};
    ioctl(fileno(terminal), TIOCGWINSZ, &size);
    return size.ws_col != 0 && length >= size.ws_col ? size.ws_col - 1 : length;
}

void progress_update(struct progress *progress, uint64_t instructions)
{
    double time = progress->terminal ? now() : 0;
    if (time < progress->due)
        return;
    progress->due = time + interval;
    if (tcgetpgrp(fileno(progress->terminal)) != getpgrp())
        return; /* in the background */
    double seconds = time - progress->start;
    char line[160];
    int length = snprintf(line, sizeof line, "sz32: %s in %.0f s, %.1f million a second",
                          words_count(instructions, "instruction").text, seconds,
                          (double)instructions / seconds / 1e6);
    length = fit(progress->terminal, length);
    if (length > progress->shown)
        progress->shown = length;
    fprintf(progress->terminal, "\r%-*.*s", progress->shown, length, line);
    fflush(progress->terminal);
}

void progress_wipe(struct progress *progress)
{
    if (progress->shown == 0)
        return;
    fprintf(progress->terminal, "\r%*s\r", progress->shown, "");
    fflush(progress->terminal);
    progress->shown = 0;
}
