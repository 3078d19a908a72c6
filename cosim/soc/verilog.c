/* Ours and the generated files as they are, and the user's with all that they include. */
#include "soc/verilog.h"

#include "base/output.h"
#include "door/path.h"
#include "soc/files.h"
#include "soc/writers.h"

#include <stdlib.h>
#include <string.h>

struct paths {
    char **items;
    size_t count;
};

/* Two blocks may share a file. */
static bool add_path(struct paths *paths, const char *path, struct error *error)
{
    for (size_t i = 0; i < paths->count; i++)
        if (strcmp(paths->items[i], path) == 0)
            return true;
    char **items = reallocarray(paths->items, paths->count + 1, sizeof *items);
    if (items)
        paths->items = items;
    if (!items || !(items[paths->count] = strdup(path)))
        return error_system(error, "cannot read %s", path);
    paths->count++;
    return true;
}

static bool add_blocks(const struct soc *soc, const char *library, struct design_system *design,
                       struct error *error)
{
    struct paths paths = {0};
    char path[PATH_MAX];
    bool done = true;
    for (size_t i = 0; i < soc->device_count; i++)
        for (size_t j = 0; done && j < soc->devices[i].source_count; j++)
            done = soc_find_file(soc, &soc->devices[i].sources[j], path, error) &&
                   add_path(&paths, path, error);
    design->all_ours = paths.count == 0;
    const struct verilog_files files = {(const char *const *)paths.items, paths.count, library,
                                        soc->path};
    done = done &&
           (design->all_ours || sources_preprocess_files(&design->sources, &files, ".", error));
    for (size_t i = 0; i < paths.count; i++)
        free(paths.items[i]);
    free(paths.items);
    return done;
}

bool verilog_gather(const struct soc *soc, const char *folder, struct design_system *design,
                    struct error *error)
{
    char rtl[PATH_MAX], wiring[PATH_MAX];
    struct output output;
    design->module = soc->name;
    if (!path_join(rtl, folder, "rtl", error) || !path_join(wiring, rtl, "wiring.svh", error) ||
        !output_open(&output, wiring, error))
        return false;
    soc_write_wiring(soc, output.stream);
    return output_commit(&output, error) && sources_read_folder(&design->sources, rtl, error) &&
           add_blocks(soc, rtl, design, error);
}
