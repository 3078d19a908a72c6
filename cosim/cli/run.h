/* The command line of `sz32 run`, for other commands that take the same options. */
#ifndef SZ32_CLI_RUN_H
#define SZ32_CLI_RUN_H

#include "run/options.h"

typedef int run_action(const struct run_options *options, void *context);

/* Returns the status that `action` gives for the options. Bad usage ends the process. */
int run_command_line(int argc, char **argv, const volatile sig_atomic_t *interrupted,
                     run_action *action, void *context);

#endif
