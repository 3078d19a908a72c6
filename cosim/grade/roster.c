/* Lists a class's folder. */
#include "grade/roster.h"

#include "door/path.h"
#include "grade/naming.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct entry {
    const char *name, *path;
};

static int by_name(const void *one, const void *other)
{
    const struct entry *first = one, *second = other;
    int order = strverscmp(first->name, second->name);
    return order != 0 ? order : strcmp(first->path, second->path);
}

static int is_wanted(const struct dirent *entry)
{
    return !naming_is_litter(entry->d_name);
}

static bool is_among(const struct stat *file, const char *const *others, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct stat other;
        if (others[i] && stat(others[i], &other) == 0 && other.st_dev == file->st_dev &&
            other.st_ino == file->st_ino)
            return true;
    }
    return false;
}

static size_t name_length(const char *name, const struct stat *status)
{
    size_t length = strlen(name);
    if (S_ISDIR(status->st_mode))
        return length;
    if (naming_has_added_ending(name) || file_matches("*.tar.*", name))
        length -= strlen(file_ending(name));
    const char *dot = memrchr(name, '.', length);
    return dot ? (size_t)(dot - name) : length;
}

static bool group(struct roster *roster, struct entry *entries, size_t count)
{
    const char **paths = store_take(&roster->store, count, sizeof *paths);
    roster->students = store_take(&roster->store, count, sizeof *roster->students);
    if (!paths || !roster->students)
        return false;
    qsort(entries, count, sizeof *entries, by_name);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || strcmp(entries[i].name, entries[i - 1].name) != 0)
            roster->students[roster->count++] =
                (struct student){.name = entries[i].name, .places.items = paths + i};
        names_add(&roster->students[roster->count - 1].places, entries[i].path);
    }
    return true;
}

bool roster_read(struct roster *roster, const char *folder, const char *const *others,
                 size_t other_count, struct error *error)
{
    *roster = (struct roster){0};
    struct dirent **names = NULL;
    int found = scandir(folder, &names, is_wanted, NULL);
    struct entry *entries =
        found >= 0 ? store_take(&roster->store, (size_t)found, sizeof *entries) : NULL;
    bool done = entries || error_system(error, "cannot read the folder %s", folder);
    size_t count = 0;
    for (int i = 0; i < found; i++) {
        const char *name = names[i]->d_name;
        char path[PATH_MAX];
        struct stat status;
        done = done && path_join(path, folder, name, error) &&
               (lstat(path, &status) == 0 || error_system(error, "cannot read %s", path));
        if (done && !is_among(&status, others, other_count)) {
            struct entry *entry = &entries[count++];
            *entry = (struct entry){store_copy(&roster->store, name, name_length(name, &status)),
                                    store_copy(&roster->store, path, strlen(path))};
            done = (entry->name && entry->path) || error_system(error, "cannot read %s", path);
        }
        free(names[i]);
    }
    free(names);
    return done && (count > 0 || error_set(error, "%s holds no submission", folder)) &&
           (group(roster, entries, count) || error_system(error, "cannot read %s", folder));
}
