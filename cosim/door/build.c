/* Drives bench/recipe.sh, and keys its products by their sources and tools. */
#include "door/build.h"

#include "base/child.h"
#include "base/text.h"
#include "door/path.h"
#include "door/ports.h"
#include "door/sources.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MODULE_SIZE = 64,
    RECIPE_ARGUMENTS = 12
};

static const char *const WAVE_NAMES[] = {"none", "fst", "vcd"};
static const char *const EFFORT_NAMES[] = {"quick", "tuned", "counting"};

struct build {
    const struct design_request *request;
    enum build_effort effort;
    char module[MODULE_SIZE];
    struct sources bench;
    struct sources core;
    struct cache_key tools; /* and the bench's files, which hold the flags */
    const char *runtime;    /* the part being compiled */
};

bool build_find_share(char share[PATH_MAX], struct error *error)
{
    char folder[PATH_MAX];
    if (!realpath("/proc/self/exe", folder))
        return error_system(error, "cannot find this program's own folder");
    for (char *slash = strrchr(folder, '/'); slash; slash = strrchr(folder, '/')) {
        *slash = '\0';
        if (path_join(share, folder, "share/sz32/door", error) && access(share, X_OK) == 0)
            return true;
    }
    return error_set(error, "cannot find share/sz32/door beside this program's folder: run make");
}

/* A tool is known by its file's size and time, which is far quicker than asking for its version. */
static bool add_tool(struct cache_key *key, const char *tool, struct error *error)
{
    char path[PATH_MAX];
    struct stat status;
    for (const char *rest = getenv("PATH"); rest && *rest; rest += *rest == ':') {
        int length = (int)strcspn(rest, ":");
        if (path_format(path, error, "%.*s/%s", length, rest, tool) && stat(path, &status) == 0) {
            const int64_t identity[] = {status.st_size, status.st_mtim.tv_sec};
            cache_key_add(key, identity, sizeof identity);
            return true;
        }
        rest += length;
    }
    return error_set(error, "building a core needs %s, which is not on the PATH", tool);
}

static bool add_tools(struct cache_key *key, struct error *error)
{
    static const char *const SETTINGS[] = {"VERILATOR_ROOT", "VERILATOR_BIN", "CPATH",
                                           "CPLUS_INCLUDE_PATH"};
    for (size_t i = 0; i < sizeof SETTINGS / sizeof *SETTINGS; i++) {
        const char *value = getenv(SETTINGS[i]);
        cache_key_add_text(key, value ? value : "");
    }
    struct error absent;
    (void)add_tool(key, "verilator_bin", &absent); /* some systems keep it off the PATH */
    return add_tool(key, "verilator", error) && add_tool(key, "g++", error);
}

static void show_log(const char *path)
{
    struct input log;
    struct error unused;
    if (input_read(&log, path, &unused)) {
        text_write(stderr, log.bytes, log.size);
        free(log.bytes);
    }
}

static const char *core_name(const struct build *build)
{
    if (build->request->system)
        return build->request->system->module;
    return build->request->folder ? build->request->folder : build->request->core;
}

/* `step` is the recipe's arguments, and ends with null. Only the first look at the Verilog shows
 * its warnings; later steps speak when they fail. */
static bool run_recipe(const struct build *build, const char *folder, const char *const *step,
                       struct error *error)
{
    const char *argv[RECIPE_ARGUMENTS] = {"sh", "recipe.sh"};
    for (size_t i = 0; step[i]; i++)
        argv[i + 2] = step[i];
    char log[PATH_MAX];
    int status = 0;
    if (!path_join(log, folder, "log", error) ||
        !child_run(&(struct child){.argv = argv, .folder = folder, .log = log}, &status, error))
        return false;
    bool first_look = strcmp(step[0], "ports") == 0;
    if (status != 0 || first_look)
        show_log(log);
    if (status != 0 && first_look)
        return error_set(error, "Verilator cannot build the module %s from %s", build->module,
                         build->request->system ? "its description" : core_name(build));
    return status == 0 ||
           error_set(error, "cannot build %s: its %s step failed", core_name(build), step[0]);
}

static bool build_runtime(void *context, const char *folder, struct error *error)
{
    const struct build *build = context;
    return sources_write(&build->bench, folder, error) &&
           run_recipe(build, folder, (const char *[]){"runtime", build->runtime, NULL}, error);
}

/* Verilator's runtime takes longer to compile than a core does, so all designs share it. */
static bool link_runtime(struct build *build, const char *part, const char *folder,
                         struct error *error)
{
    char product[MODULE_SIZE];
    char entry[PATH_MAX];
    char path[PATH_MAX];
    (void)snprintf(product, sizeof product, "runtime-%s.o", part);
    build->runtime = part;
    const struct cache_job job = {build->tools, product, build_runtime, build};
    return cache_get(&job, entry, error) && path_join(path, folder, product, error) &&
           (symlink(entry, path) == 0 || error_system(error, "cannot write %s", path));
}

/* Only a user's Verilog can have warnings to show, or ports that its description gets wrong. */
static bool verilate_system(const struct build *build, const char *folder, struct error *error)
{
    const char *step[] = {"verilate",
                          WAVE_NAMES[build->request->wave],
                          EFFORT_NAMES[build->effort],
                          "-DSZ32_SYSTEM",
                          "-DSZ32_BENCH",
                          NULL};
    const char *look[] = {"ports",        build->module, "-Wwarn-PINMISSING",
                          "-Wwarn-WIDTH", "system.vlt",  NULL};
    return (build->request->system->all_ours || run_recipe(build, folder, look, error)) &&
           run_recipe(build, folder, step, error);
}

static bool verilate(const struct build *build, const char *folder, struct error *error)
{
    char header[PATH_MAX];
    struct ports ports;
    if (build->request->system)
        return verilate_system(build, folder, error);
    if (!run_recipe(build, folder, (const char *[]){"ports", build->module, NULL}, error) ||
        !path_join(header, folder, "ports/Vports.h", error) ||
        !ports_check(&ports, header, build->module, error))
        return false;
    char core[2 * MODULE_SIZE];
    (void)snprintf(core, sizeof core, "-DSZ32_CORE=%s", build->module);
    const char *step[] = {"verilate",
                          WAVE_NAMES[build->request->wave],
                          EFFORT_NAMES[build->effort],
                          core,
                          ports.two_memories ? "-DSZ32_TWO_PORTS" : "-USZ32_TWO_PORTS",
                          ports.update ? "-DSZ32_UPDATE" : "-USZ32_UPDATE",
                          ports.features ? "-DSZ32_FEATURES" : "-USZ32_FEATURES",
                          ports.options ? "-DSZ32_OPTIONS" : "-USZ32_OPTIONS",
                          NULL};
    return run_recipe(build, folder, step, error);
}

static const struct sources *verilog_of(const struct build *build)
{
    return build->request->system ? &build->request->system->sources : &build->core;
}

static bool write_sources(const struct build *build, const char *folder, struct error *error)
{
    char core[PATH_MAX];
    return sources_write(&build->bench, folder, error) && path_join(core, folder, "core", error) &&
           (mkdir(core, 0700) == 0 || error_system(error, "cannot make %s", core)) &&
           sources_write(verilog_of(build), core, error);
}

static bool build_library(void *context, const char *folder, struct error *error)
{
    struct build *build = context;
    enum design_wave wave = build->request->wave;
    const char *compile[] = {"compile", WAVE_NAMES[wave], EFFORT_NAMES[build->effort], NULL};
    const char *purpose = build->effort == BUILD_COUNTING ? " for coverage" : "";
    if ((build->effort != BUILD_TUNED || build->request->system) && isatty(STDERR_FILENO))
        text_printf(stderr, "sz32: building %s%s with Verilator\n", core_name(build),
                    wave == DESIGN_WAVE_NONE ? purpose : " for waveforms");
    return write_sources(build, folder, error) && verilate(build, folder, error) &&
           link_runtime(build, "base", folder, error) &&
           (wave == DESIGN_WAVE_NONE || link_runtime(build, WAVE_NAMES[wave], folder, error)) &&
           run_recipe(build, folder, compile, error);
}

static bool gather(struct build *build, struct error *error)
{
    const struct design_request *request = build->request;
    char share[PATH_MAX];
    char bench[PATH_MAX];
    char ours[PATH_MAX];
    if (!add_tools(&build->tools, error) || !build_find_share(share, error) ||
        !path_join(bench, share, "bench", error) || !path_join(ours, share, "core", error) ||
        !sources_read_folder(&build->bench, bench, error))
        return false;
    if (request->system) {
        (void)snprintf(build->module, MODULE_SIZE, "%s", request->system->module);
        return true;
    }
    (void)snprintf(build->module, MODULE_SIZE, "sz32_%s", request->folder ? "core" : request->core);
    return request->folder ? sources_preprocess(&build->core, request->folder, ours, error)
                           : sources_read_folder(&build->core, ours, error);
}

bool build_design(const struct design_request *request, enum build_effort effort,
                  char library[PATH_MAX], struct error *error)
{
    struct build build = {.request = request, .effort = effort};
    bool done = gather(&build, error);
    if (done) {
        sources_hash(&build.bench, &build.tools);
        struct cache_job job = {build.tools, "design.so", build_library, &build};
        sources_hash(verilog_of(&build), &job.key);
        cache_key_add_text(&job.key, build.module);
        cache_key_add_text(&job.key, WAVE_NAMES[request->wave]);
        cache_key_add_text(&job.key, EFFORT_NAMES[effort]);
        done = cache_get(&job, library, error);
    }
    sources_free(&build.bench);
    sources_free(&build.core);
    return done;
}
