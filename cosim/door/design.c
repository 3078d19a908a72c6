/* Loads the shared library of a design. */
#include "door/design.h"

#include "door/bench/bench.h"
#include "door/build.h"
#include "door/path.h"
#include "isa.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

struct design {
    void *library;
    const struct bench_door *door;
    uint32_t features;
};

/* Shows the core a short reset, in an instance of its own, because the model needs the answer
 * before a run can be set up. Whatever ends the Verilog here will end the run too, and is reported
 * there. */
static uint32_t read_features(const struct bench_door *door)
{
    struct bench bench = {.deadline = 4, .control = BENCH_RESET | BENCH_PEEK, .features = ~0U};
    struct bench_instance *instance = door->create(&bench, &(struct bench_setup){.quiet = true});
    if (instance) {
        door->run(instance);
        door->destroy(instance);
    }
    return bench.features & (ISA_HAS_BASE | ISA_HAS_EXT | ISA_HAS_MUL | ISA_HAS_DIV);
}

static bool load(struct design *design, const char *path, struct error *error)
{
    design->library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    design->door = design->library ? dlsym(design->library, BENCH_DOOR_SYMBOL) : NULL;
    if (!design->door)
        return error_set(error, "cannot load a core: %s", dlerror());
    if (design->door->bench_size != sizeof(struct bench))
        return error_set(error, "%s is from another version of sz32: run make", path);
    design->features = read_features(design->door);
    return (design->features & ISA_HAS_BASE) ||
           error_set(error, "the core's features_o lacks bit 0, the base instructions");
}

static struct design *load_library(const char *library, struct error *error)
{
    struct design *design = calloc(1, sizeof *design);
    if (!design) {
        error_format_system(error, "cannot load %s", library);
    } else if (!load(design, library, error)) {
        design_close(design);
        return NULL;
    }
    return design;
}

/* Make leaves our cores, tuned, beside their sources. */
static bool find_ready_made(const struct design_request *request, char library[PATH_MAX])
{
    char share[PATH_MAX];
    struct error unused;
    return !request->folder && request->wave == DESIGN_WAVE_NONE &&
           build_find_share(share, &unused) &&
           path_format(library, &unused, "%s/%s.so", share, request->core) &&
           access(library, R_OK) == 0;
}

struct design *design_open(const struct design_request *request, struct error *error)
{
    char library[PATH_MAX];
    if (!find_ready_made(request, library) && !build_design(request, BUILD_QUICK, library, error))
        return NULL;
    return load_library(library, error);
}

void design_close(struct design *design)
{
    if (design && design->library)
        dlclose(design->library);
    free(design);
}

uint32_t design_features(const struct design *design)
{
    return design->features;
}

const struct bench_door *design_door(const struct design *design)
{
    return design->door;
}
