/* GDB stays in our process group, so that both it and the program can read the terminal. Ctrl-C
 * therefore reaches us too; but GDB decides what it means, and sends it on if the program runs. */
#include "debug/gdb.h"

#include "base/child.h"

#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum {
    FIXED_ARGUMENTS = 9,
    COMMAND_SIZE = 2 * PATH_MAX + 32,
};

static void write_symbol_command(char command[COMMAND_SIZE], const char *program)
{
    char *next = stpcpy(command, program[0] == '/' ? "symbol-file " : "symbol-file ./");
    for (size_t i = 0; program[i] != '\0' && i < PATH_MAX; i++) {
        *next++ = '\\';
        *next++ = program[i];
    }
    *next = '\0';
}

/* GDB takes a bare line number to be in the file where it last stopped, and a C program starts in
 * crt0. So its symbols are read only after that first stop. */
bool gdb_start(struct gdb *gdb, const struct debug_options *options, const char *program, bool bare,
               const char *address, struct error *error)
{
    const struct names *more = &options->gdb_arguments;
    struct names argv = {calloc(more->count + FIXED_ARGUMENTS, sizeof *argv.items), 0};
    if (!argv.items)
        return error_system(error, "cannot run %s", options->gdb);
    char connect[COMMAND_SIZE], symbols[COMMAND_SIZE];
    snprintf(connect, sizeof connect, "%starget extended-remote %s",
             bare ? "" : "with suppress-cli-notifications -- ", address);
    names_add(&argv, options->gdb);
    names_add(&argv, "--quiet");
    names_add(&argv, "-ex");
    names_add(&argv, connect);
    if (program) {
        names_add(&argv, bare ? "--se" : "--exec");
        names_add(&argv, program);
    }
    if (program && !bare) {
        write_symbol_command(symbols, program);
        names_add(&argv, "-ex");
        names_add(&argv, symbols);
    }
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
