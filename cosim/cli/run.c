/* `sz32 run`. */
#include "cli/run.h"

#include "cli/commands.h"
#include "run/outputs.h"
#include "run/run.h"

#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Run a program on a core's RTL, and check every instruction against the golden model.\n\n"
    "PROGRAM is an ELF file; or a .mem image; or sources in C, assembly, C++ or Fortran, "
    "which are built first.\v"
    "Examples:\n"
    "  sz32 run hello.c\n"
    "  sz32 run --core swift --dir . --stats run.json sort.c -- names.txt\n\n"
    "The exit status is the program's own, or:\n"
    "  123  the RTL differs from the model, or a netlist from the RTL\n"
    "  124  the instruction limit was reached\n"
    "  125  bad usage or input, or output that could not be written\n"
    "  126  the program faulted\n"
    "  130  interrupted";

/* argp exits by itself at bad usage, perhaps before it has come to --stats. */
struct command_line {
    char **words; /* null once they have been accepted */
    size_t count;
};

static void remove_stats_at_bad_usage(int status, void *context)
{
    static const char option[] = "--stats=";
    const struct command_line *line = context;
    if (status != STATUS_ERROR || !line->words)
        return;
    const char *name = NULL;
    size_t at = 1;
    for (; at < line->count && strcmp(line->words[at], "--") != 0; at++) {
        if (strcmp(line->words[at], "--stats") == 0)
            name = line->words[at + 1];
        else if (strncmp(line->words[at], option, strlen(option)) == 0)
            name = line->words[at] + strlen(option);
    }
    outputs_remove_stats(name, &(struct names){(const char **)line->words + at, line->count - at});
}

static int run_accepted(const struct run_options *options, void *context)
{
    ((struct command_line *)context)->words = NULL;
    return run(options);
}

int command_run(int argc, char **argv, const volatile sig_atomic_t *interrupted)
{
    static struct command_line line; /* the handler outlives this call */
    line = (struct command_line){argv, (size_t)argc};
    on_exit(remove_stats_at_bad_usage, &line);
    const struct run_command command = {.help = help, .action = run_accepted, .context = &line};
    return run_command_line(argc, argv, interrupted, &command);
}
