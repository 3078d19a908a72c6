/* Finds files from the description's folder. */
#include "soc/files.h"

#include "door/path.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool soc_find_file(const struct soc *soc, const struct soc_file *file, char path[PATH_MAX],
                   struct error *error)
{
    int folder_length = file->path[0] == '/' ? 0 : (int)(basename(soc->path) - soc->path);
    char joined[PATH_MAX];
    struct stat status;
    if (!path_format(joined, error, "%.*s%s", folder_length, soc->path, file->path))
        return false;
    if (!realpath(joined, path) || access(path, R_OK) != 0 || stat(path, &status) != 0)
        return error_system(error, "%s:%u: cannot read %s", soc->path, file->line, joined);
    return S_ISREG(status.st_mode) ||
           error_set(error, "%s:%u: %s is not a file", soc->path, file->line, joined);
}

bool soc_check_files(const struct soc *soc, struct error *error)
{
    char path[PATH_MAX];
    for (size_t i = 0; i < soc->device_count; i++) {
        const struct soc_device *device = &soc->devices[i];
        for (size_t j = 0; j < device->source_count; j++)
            if (!soc_find_file(soc, &device->sources[j], path, error))
                return false;
        if ((device->model.path && !soc_find_file(soc, &device->model, path, error)) ||
            (device->attached.path && !soc_find_file(soc, &device->attached, path, error)))
            return false;
    }
    return true;
}
