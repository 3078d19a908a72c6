/* Lists of files, and what their names tell. */
#include "grade/files.h"

#include <assert.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

const struct file *files_find(const struct files *files, const char *name)
{
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i].name, name) == 0)
            return &files->items[i];
    return NULL;
}

void files_put(struct files *files, struct file file)
{
    const struct file *old = files_find(files, file.name);
    size_t at = old ? (size_t)(old - files->items) : files->count++;
    assert(at < FILES_ROOM);
    files->items[at] = file;
}

bool files_any_submitted(const struct files *files)
{
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i].submitted)
            return true;
    return false;
}

bool file_is_pattern(const char *name)
{
    return strpbrk(name, "*?[");
}

bool file_matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_CASEFOLD | FNM_PATHNAME | FNM_NOESCAPE) == 0;
}

const char *file_ending(const char *name)
{
    const char *dot = strrchr(basename(name), '.');
    return dot ? dot : "";
}

bool file_is_verilog(const char *name)
{
    return strcasecmp(file_ending(name), ".v") == 0 || strcasecmp(file_ending(name), ".sv") == 0;
}
