/* Builds the program for sz32 at one level, and runs it on the model and then in lockstep. */
#include "base/input.h"
#include "check/parts.h"
#include "run/run.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    /* Lockstep is slow, so it stops here if the program is endless, or only one of very many. */
    SHORT_LOCKSTEP = 20000000
};

struct level {
    const struct check *check;
    size_t index;
    struct program program;
    struct trial_setup setup;
    struct error *error;
};

/* `*built` is false if the compiler refuses the program. */
static bool build_level(struct level *level, bool *built)
{
    const struct check_options *options = level->check->options;
    const struct target *target = &options->target;
    const char flag[] = {'-', 'O', options->levels[level->index - BUILD_FIRST_LEVEL], '\0'};
    struct run_options run = {.compiler = options->compiler,
                              .core = target->core,
                              .rtl = target->rtl,
                              .design = target->design,
                              .messages = stderr};
    struct names *flags = &run.cflags;
    flags->items = calloc(options->cflags.count + options->sz32_cflags.count + 1, sizeof(char *));
    if (!flags->items)
        return error_system(level->error, "cannot build the program");
    for (size_t i = 0; i < options->cflags.count; i++)
        flags->items[flags->count++] = options->cflags.items[i];
    for (size_t i = 0; i < options->sz32_cflags.count; i++)
        flags->items[flags->count++] = options->sz32_cflags.items[i];
    flags->items[flags->count++] = flag;
    const struct compiler compiler = run_compiler(&run);
    *built = program_load(&level->program, options->sources.items, options->sources.count,
                          &compiler, level->error);
    free(flags->items);
    if (!*built)
        fprintf(stderr, "%s\n", level->error->text);
    return true;
}

static bool judge_unbuilt(const struct level *level, struct build *build)
{
    static const char crash[] = "internal compiler error";
    struct input messages;
    fflush(stderr);
    if (!input_read(&messages, check_file(level->check, level->index, "messages").text,
                    level->error))
        return false;
    build->result.kind = RESULT_NOT_BUILT;
    if (messages.size > 0 && memmem(messages.bytes, messages.size, crash, strlen(crash)))
        finding_set(&build->finding, VERDICT_COMPILER, "The compiler crashes.");
    else if (messages.size > 0 && memmem(messages.bytes, messages.size, "Assembler messages", 18) &&
             level->check->options->portable)
        finding_set(&build->finding, VERDICT_COMPILER,
                    "The assembler refuses what the compiler wrote.");
    free(messages.bytes);
    return true;
}

static void close_streams(struct level *level)
{
    int *streams = level->setup.config.host.streams;
    for (size_t i = 0; i <= STDERR_FILENO; i++) {
        if (streams[i] >= 0)
            close(streams[i]);
        streams[i] = -1;
    }
}

/* Standard error is not compared, and goes to a file that nobody reads. */
static bool open_streams(struct level *level, const char *output)
{
    const int writing = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
    int *streams = level->setup.config.host.streams;
    close_streams(level);
    streams[STDIN_FILENO] = open(check_input(level->check).text, O_RDONLY | O_CLOEXEC);
    streams[STDOUT_FILENO] = open(output, writing, 0600);
    streams[STDERR_FILENO] =
        open(check_file(level->check, level->index, "errors").text, writing, 0600);
    return (streams[0] >= 0 && streams[1] >= 0 && streams[2] >= 0) ||
           error_system(level->error, "cannot write in %s", level->check->folder);
}

static bool run_once(struct level *level, const char *kind, struct result *result)
{
    static const enum result_kind kinds[] = {
        [OUTCOME_EXIT] = RESULT_EXIT,         [OUTCOME_HALT] = RESULT_FAULT,
        [OUTCOME_LIMIT] = RESULT_LIMIT,       [OUTCOME_FAULT] = RESULT_FAULT,
        [OUTCOME_MISMATCH] = RESULT_MISMATCH, [OUTCOME_NO_WAVE] = RESULT_NOT_RUN};
    const struct check_path output = check_file(level->check, level->index, kind);
    struct trial trial;
    if (!open_streams(level, output.text) || !trial_run(&level->setup, &trial, level->error))
        return false;
    *result = (struct result){.kind = trial.overflowed ? RESULT_LIMIT : kinds[trial.outcome],
                              .status = (uint32_t)trial.exit_code % 256,
                              .instructions = trial.instructions};
    /* Too much output is an error to the host device, and a limit to us. */
    return check_digest(output.text, result, level->error) && result->kind != RESULT_NOT_RUN;
}

static void observe_nothing(void *observer, const struct record *record, uint64_t cycle)
{
    (void)observer, (void)record, (void)cycle;
}

/* The model runs in two ways: at full speed when it is alone, and in steps for lockstep or an
 * observer. Only the clock tells those from a run on a core. */
static bool judge_unrepeated(struct level *level, struct build *build)
{
    struct result stepped;
    level->setup.config.design = NULL;
    level->setup.config.lockstep.observe = observe_nothing;
    level->setup.config.checkpoints = 0;
    level->setup.report = NULL;
    level->setup.collector = NULL;
    if (!run_once(level, "again", &stepped))
        return false;
    if (!check_same(&stepped, &build->result))
        finding_set(&build->finding, VERDICT_MODEL,
                    "The model at full speed differs from the model in steps.\n"
                    "The core agrees with the steps, so the fault is in the model's fast run.");
    else
        finding_set(&build->finding, VERDICT_CLOCK,
                    "The result depends on the clock, which runs differently on each core.\n"
                    "Keep times out of standard output to have it compared.");
    return true;
}

static bool run_in_lockstep(struct level *level, struct build *build)
{
    const struct check_options *options = level->check->options;
    struct trial_setup *setup = &level->setup;
    setup->config.design = options->target.design;
    setup->config.checkpoints = 2;
    setup->collector = options->target.collector;
    if ((options->portable || build->result.kind == RESULT_LIMIT) && setup->limit > SHORT_LOCKSTEP)
        setup->limit = SHORT_LOCKSTEP;
    if (!run_once(level, "again", &build->lockstep))
        return false;
    if (build->lockstep.kind == RESULT_MISMATCH)
        return open_streams(level, check_file(level->check, level->index, "again").text) &&
               target_blame(&options->target, setup, &build->finding, level->error);
    if (build->lockstep.kind == RESULT_LIMIT || check_same(&build->lockstep, &build->result))
        return true;
    return judge_unrepeated(level, build);
}

static bool run_level(struct level *level, struct build *build)
{
    const struct check_options *options = level->check->options;
    FILE *report = fopen(check_file(level->check, level->index, "report").text, "we");
    if (!report)
        return error_system(level->error, "cannot write in %s", level->check->folder);
    level->setup = (struct trial_setup){.program = &level->program,
                                        .config.host = {.ram_end = options->memory,
                                                        .stack_size = options->stack,
                                                        .arguments = options->arguments.items,
                                                        .argument_count = options->arguments.count,
                                                        .folders = options->folders.items,
                                                        .folder_count = options->folders.count,
                                                        .streams = {-1, -1, -1},
                                                        .notices = report,
                                                        .interrupted = options->interrupted},
                                        .limit = options->max_instructions,
                                        .core = target_name(&options->target),
                                        .report = report};
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){CHECK_OUTPUT_LIMIT, CHECK_OUTPUT_LIMIT});
    bool done = (options->folders.count == 0 || check_confine(level->check, false, level->error)) &&
                run_once(level, "output", &build->result) &&
                (!options->target.design || run_in_lockstep(level, build));
    close_streams(level);
    fclose(report);
    return done;
}

bool check_on_sz32(const struct check *check, size_t index, struct build *build,
                   struct error *error)
{
    struct level level = {.check = check, .index = index, .error = error};
    bool built = false;
    bool done = build_level(&level, &built) &&
                (built ? run_level(&level, build) : judge_unbuilt(&level, build));
    program_free(&level.program);
    return done;
}
