/* GDB stays in our process group, so that both it and the program can read the terminal. Ctrl-C
 * therefore reaches us too; but GDB decides what it means, and sends it on if the program runs. */
#include "debug/gdb.h"

#include "base/child.h"

#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

enum {
    FIXED_ARGUMENTS = 8
};

bool gdb_start(struct gdb *gdb, const struct debug_options *options, const char *program,
               const char *address, struct error *error)
{
    const struct names *more = &options->gdb_arguments;
    struct names argv = {calloc(more->count + FIXED_ARGUMENTS, sizeof *argv.items), 0};
    if (!argv.items)
        return error_system(error, "cannot run %s", options->gdb);
    char command[PATH_MAX], file[PATH_MAX + 8];
    snprintf(command, sizeof command, "target extended-remote %s", address);
    snprintf(file, sizeof file, "--se=%s", program ? program : "");
    names_add(&argv, options->gdb);
    names_add(&argv, "--quiet");
    if (program)
        names_add(&argv, file);
    names_add(&argv, "-ex");
    names_add(&argv, command);
    for (size_t i = 0; i < more->count; i++)
        names_add(&argv, more->items[i]);
    errno = posix_spawn(&gdb->process, options->gdb, NULL, NULL, (char **)argv.items, environ);
    bool started = errno == 0 || error_system(error, "cannot run %s", options->gdb);
    if (started)
        sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_IGN}, &gdb->our_interrupt);
    else
        gdb->process = 0;
    free(argv.items);
    return started;
}

static void reap(struct gdb *gdb, int flags)
{
    int ending = 0;
    pid_t ended = waitpid(gdb->process, &ending, flags);
    if (ended == 0 || (ended < 0 && errno == EINTR))
        return;
    gdb->process = 0;
    gdb->status = child_status(ending);
    sigaction(SIGINT, &gdb->our_interrupt, NULL);
}

bool gdb_is_running(struct gdb *gdb)
{
    if (gdb->process != 0)
        reap(gdb, WNOHANG);
    return gdb->process != 0;
}

void gdb_wait(struct gdb *gdb, const volatile sig_atomic_t *interrupted)
{
    while (gdb->process != 0) {
        if (*interrupted)
            kill(gdb->process, SIGTERM);
        reap(gdb, 0);
    }
}
