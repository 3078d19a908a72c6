/* Builds the program for the host, as 32-bit code, and runs it there within limits. */
#include "base/child.h"
#include "check/parts.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define SANITIZER_STATUS 113
#define QUOTED(text) #text
#define EXIT_OPTION(status) "exitcode=" QUOTED(status)

enum {
    MOST_FLAGS = 16,
    SANITIZER_SLOWDOWN = 10,
    /* The limit in wall time, for a program that sleeps: it must allow for a busy host. */
    WALL_SECONDS = 10,
    WALL_SLOWDOWN = 20,
};

/* The first two fill unset variables differently, so that a use of one may show. */
static const char *const build_flags[BUILD_FIRST_LEVEL][5] = {
    [BUILD_HOST] = {"-O0", "-ftrivial-auto-var-init=zero"},
    [BUILD_HOST_SANITIZED] = {"-O0", "-ftrivial-auto-var-init=pattern", "-g",
                              "-fsanitize=address,undefined,float-cast-overflow",
                              "-fno-sanitize-recover=all"},
    [BUILD_HOST_OPTIMISED] = {"-O2"},
};

static const char *const sanitizer_settings[] = {
    "ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=1:allocator_may_return_null=1:"
    "print_legend=0:" EXIT_OPTION(SANITIZER_STATUS),
    "UBSAN_OPTIONS=" EXIT_OPTION(SANITIZER_STATUS), NULL};

static bool run_gcc(const struct check *check, const char *const *argv, const char *log,
                    bool *succeeded, struct error *error)
{
    char setting[sizeof "TMPDIR=" + PATH_MAX];
    snprintf(setting, sizeof setting, "TMPDIR=%s", check->folder);
    int status = 0;
    if (!child_run(&(struct child){.argv = argv, .log = log, .settings = {setting}}, &status,
                   error))
        return error_set(error, "%s; it comes in the Debian package gcc-multilib", error->text);
    *succeeded = status == 0;
    return true;
}

bool check_run_gcc(const struct check *check, const char *const *flags, const char *log,
                   bool *succeeded, struct error *error)
{
    const struct names *sources = &check->options->sources;
    const char **argv = calloc(MOST_FLAGS + sources->count, sizeof *argv), **next = argv;
    struct check_path *names = calloc(sources->count + 1, sizeof *names);
    bool ran = (argv && names) || error_system(error, "cannot run gcc");
    if (ran) {
        *next++ = "gcc";
        *next++ = "-m32";
        *next++ = "-msse2";
        *next++ = "-mfpmath=sse"; /* no excess precision */
        for (size_t i = 0; i < sources->count; i++) {
            const char *source = sources->items[i]; /* which GCC must not take for an option */
            snprintf(names[i].text, sizeof names[i].text, "%s%s",
                     strchr("-@", source[0]) ? "./" : "", source);
            *next++ = names[i].text;
        }
        char *user_flags = names[sources->count].text;
        *user_flags = '@';
        memcpy(user_flags + 1, check_file(check, BUILD_HOST, "flags").text, sizeof *names - 1);
        *next++ = user_flags;
        while (*flags)
            *next++ = *flags++;
        ran = run_gcc(check, argv, log, succeeded, error);
    }
    free(argv);
    free(names);
    return ran;
}

bool check_has_multilib(const struct check *check, struct error *error)
{
    const struct check_path probe = check_file(check, BUILD_HOST, "probe");
    const char *const argv[] = {"gcc", "-m32",      "-shared", "-include", "errno.h",
                                "-xc", "/dev/null", "-o",      probe.text, NULL};
    bool succeeded = false;
    return run_gcc(check, argv, "/dev/null", &succeeded, error) &&
           (succeeded || error_set(error, "gcc cannot build 32-bit programs for this host: that "
                                          "takes the Debian package gcc-multilib"));
}

static bool build_native(const struct check *check, size_t index, const char *program, bool *built,
                         struct error *error)
{
    const char *flags[MOST_FLAGS] = {"-lm", "-o", program};
    memcpy(flags + 3, build_flags[index], sizeof build_flags[index]);
    return check_run_gcc(check, flags, NULL, built, error);
}

static bool open_as(int stream, const char *path, int flags)
{
    return dup2(open(path, flags | O_CLOEXEC, 0600), stream) == stream;
}

/* The timers last through exec. */
static bool set_limits(double seconds)
{
    const struct itimerval timer = {
        .it_value = {(time_t)seconds, (suseconds_t)((seconds - (double)(time_t)seconds) * 1e6)}};
    alarm(WALL_SECONDS + (unsigned)(WALL_SLOWDOWN * (seconds < 1e8 ? seconds : 1e8)));
    return setitimer(ITIMER_PROF, &timer, NULL) == 0 &&
           setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}) == 0 &&
           setrlimit(RLIMIT_FSIZE, &(struct rlimit){CHECK_OUTPUT_LIMIT, CHECK_OUTPUT_LIMIT}) == 0;
}

/* Returns only on failure. The environment is empty, as on sz32, but for the sanitizers. */
static void become_program(const struct check *check, size_t index, const char *program,
                           struct error *error)
{
    const struct check_options *options = check->options;
    bool sanitized = index == BUILD_HOST_SANITIZED;
    double seconds =
        sanitized ? 1 + SANITIZER_SLOWDOWN * options->host_seconds : options->host_seconds;
    const char **argv = calloc(options->arguments.count + 1, sizeof *argv);
    bool ready =
        argv && open_as(STDIN_FILENO, check_input(check).text, O_RDONLY) &&
        open_as(STDOUT_FILENO, check_file(check, index, "output").text, O_WRONLY | O_CREAT) &&
        open_as(STDERR_FILENO, check_file(check, index, "report").text, O_WRONLY | O_CREAT);
    if (!ready) {
        error_format_system(error, "cannot start the host's build");
    } else if (check_confine(check, true, error)) {
        memcpy(argv, options->arguments.items, options->arguments.count * sizeof *argv);
        if (set_limits(seconds))
            execve(program, (char *const *)argv,
                   (char *const *)(sanitizer_settings + (sanitized ? 0 : 2)));
        error_format_system(error, "cannot run the host's 32-bit build");
    }
    free(argv);
}

/* `error` lies in memory that the pool shares, so the child can say why it failed. */
static bool run_native(const struct check *check, size_t index, const char *program,
                       struct result *result, struct error *error)
{
    error->text[0] = '\0';
    pid_t process = fork();
    if (process < 0)
        return error_system(error, "cannot start the host's build");
    if (process == 0) {
        become_program(check, index, program, error);
        _exit(EXIT_FAILURE);
    }
    int ending = 0;
    if (waitpid(process, &ending, 0) < 0)
        return error_system(error, "cannot wait for the host's build");
    if (WIFEXITED(ending))
        *result = (struct result){.kind = RESULT_EXIT, .status = (uint32_t)WEXITSTATUS(ending)};
    else if (WTERMSIG(ending) == SIGPROF || WTERMSIG(ending) == SIGALRM ||
             WTERMSIG(ending) == SIGXFSZ)
        result->kind = RESULT_LIMIT;
    else
        result->kind = RESULT_FAULT;
    return error->text[0] == '\0' &&
           check_digest(check_file(check, index, "output").text, result, error);
}

bool check_on_host(const struct check *check, size_t index, struct build *build,
                   struct error *error)
{
    const struct check_path program = check_file(check, index, "program");
    bool built = false;
    if (!build_native(check, index, program.text, &built, error))
        return false;
    build->result.kind = RESULT_NOT_BUILT;
    if (built && !run_native(check, index, program.text, &build->result, error))
        return false;
    if (index == BUILD_HOST_SANITIZED && build->result.kind == RESULT_EXIT &&
        build->result.status == SANITIZER_STATUS &&
        !check_same(&build->result, &check->builds[BUILD_HOST].result)) {
        build->result.kind = RESULT_FAULT;
        finding_set(&build->finding, VERDICT_UNDEFINED,
                    "The host's sanitizers find undefined behaviour in the program.\n"
                    "A compiler may do anything with it, so mend that first.");
    }
    return true;
}
