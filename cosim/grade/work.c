/* Lists all that was handed in, and then chooses a file for each name. */
#include "grade/work.h"

#include "base/words.h"
#include "door/path.h"

#include <dirent.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    MOST_ENTRIES = 20000
};

/* Anything but a folder. */
struct entry {
    const char *path;
    const char *shown; /* the end of that, from within its place */
    const char *name;  /* without a .txt that an editor added */
    uint32_t depth;
    struct stat status;
    struct entry *next;
};

/* How well an entry fits a name, best first. */
enum fit {
    FIT_EXACT,
    FIT_CASE,
    FIT_PART,   /* such as "ada_4711_sum (1).s" for sum.s */
    FIT_ENDING, /* of a lab that asks for one such file */
    FIT_NONE,
};

struct search {
    struct work *work;
    const struct lab *lab;
    struct entry *first, **last;
    size_t count;
    struct error *error;
};

bool work_is_litter(const char *name)
{
    return name[0] == '.' || strcmp(name, "__MACOSX") == 0 || strcasecmp(name, "Thumbs.db") == 0 ||
           strcasecmp(name, "desktop.ini") == 0 || strcmp(name, "submission_metadata.yml") == 0;
}

static bool add_entry(struct search *search, const char *path, size_t hidden, uint32_t depth,
                      const struct stat *status)
{
    struct store **store = &search->work->store;
    const char *name = basename(path);
    struct entry *entry = store_take(store, 1, sizeof *entry);
    char *copy = store_copy(store, path, strlen(path));
    char *plain = store_copy(store, name, strlen(name));
    if (!entry || !copy || !plain)
        return error_system(search->error, "cannot read %s", path);
    if (file_matches("*.*.txt", plain))
        *strrchr(plain, '.') = '\0';
    *entry =
        (struct entry){copy, depth ? copy + hidden : basename(copy), plain, depth, *status, NULL};
    *search->last = entry;
    search->last = &entry->next;
    return true;
}

static bool list(struct search *search, const char *path, size_t hidden, uint32_t depth)
{
    struct stat status;
    if (++search->count > MOST_ENTRIES)
        return error_set(search->error, "more than %s were handed in",
                         words_count(MOST_ENTRIES, "file").text);
    if (lstat(path, &status) != 0)
        return error_system(search->error, "cannot read %s", path);
    if (!S_ISDIR(status.st_mode))
        return add_entry(search, path, hidden, depth, &status);
    struct dirent **names = NULL;
    int count = scandir(path, &names, NULL, alphasort);
    bool done = count >= 0 || error_system(search->error, "cannot read %s", path);
    for (int i = 0; i < count; i++) {
        char inner[PATH_MAX];
        done = done && (work_is_litter(names[i]->d_name) ||
                        (path_join(inner, path, names[i]->d_name, search->error) &&
                         list(search, inner, hidden, depth + 1)));
        free(names[i]);
    }
    free(names);
    return done;
}

/* The same text as an editor on Linux would have saved. */
static bool clean(struct search *search, struct input text, struct file *file)
{
    static const char MARK[] = "\xef\xbb\xbf";
    char *bytes = store_take(&search->work->store, text.size + 2, 1), *end = bytes;
    if (!bytes)
        return error_system(search->error, "cannot read %s", file->name);
    bool marked = text.size >= strlen(MARK) && memcmp(text.bytes, MARK, strlen(MARK)) == 0;
    for (size_t at = marked ? strlen(MARK) : 0; at < text.size; at++) {
        if (text.bytes[at] != '\r')
            *end++ = text.bytes[at];
        else if (at + 1 == text.size || text.bytes[at + 1] != '\n')
            *end++ = '\n';
    }
    if (end > bytes && end[-1] != '\n')
        *end++ = '\n';
    file->bytes = bytes;
    file->size = (size_t)(end - bytes);
    return true;
}

static bool read_entry(struct search *search, const struct entry *entry, struct file *file)
{
    struct input raw = {0}, converted = {0};
    struct error unused;
    bool done = input_read(&raw, entry->path, search->error);
    bool wide = done && input_is_utf16(raw.bytes, raw.size) &&
                input_from_utf16(&converted, raw.bytes, raw.size, entry->shown, &unused);
    done = done && clean(search, wide ? converted : raw, file);
    free(raw.bytes);
    free(converted.bytes);
    return done;
}

__attribute__((format(printf, 4, 5))) static bool set_lack(struct search *search, struct lack *lack,
                                                           bool undecided, const char *format, ...)
{
    char text[ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    *lack = (struct lack){store_copy(&search->work->store, text, strlen(text)), undecided};
    return lack->text || error_system(search->error, "cannot read the submission");
}

static bool take(struct search *search, const struct entry *entry, const char *name,
                 struct lack *lack)
{
    struct work *work = search->work;
    uint32_t most = search->lab->limits.file;
    if (!S_ISREG(entry->status.st_mode))
        return set_lack(search, lack, false, "%s is %s: hand in the file itself", entry->shown,
                        S_ISLNK(entry->status.st_mode) ? "a symbolic link, which is not followed"
                                                       : "not a plain file");
    if (entry->status.st_size > most)
        return set_lack(search, lack, false, "%s is larger than %s (the lab's `limits: file`)",
                        entry->shown, words_size(most).text);
    if (work->files.count == FILES_OF_WORK)
        return error_set(search->error, "more than %d files fit the lab's names", FILES_OF_WORK);
    struct file file = {.name = name, .submitted = true};
    if (!read_entry(search, entry, &file))
        return false;
    work->origins[work->files.count] = entry->shown;
    files_put(&work->files, file);
    return true;
}

/* A copy of one of the lab's own files, or a file that is asked for by name. */
static bool is_spoken_for(const struct lab *lab, const char *name)
{
    for (size_t i = 0; i < lab->files.count; i++)
        if (strcasecmp(basename(lab->files.items[i].name), name) == 0)
            return true;
    for (size_t i = 0; i < lab->submit.count; i++)
        if (strcasecmp(lab->submit.items[i], name) == 0)
            return true;
    return false;
}

static enum fit fit_of(const struct lab *lab, const char *wanted, const char *name)
{
    if (strcasecmp(wanted, name) == 0)
        return strcmp(wanted, name) == 0 ? FIT_EXACT : FIT_CASE;
    const char *ending = file_ending(wanted);
    if (!ending[0] || strcasecmp(ending, file_ending(name)) != 0 || is_spoken_for(lab, name))
        return FIT_NONE;
    size_t alike = 0, parts = 0;
    bool is_part = false;
    for (size_t i = 0; i < lab->submit.count; i++) {
        const char *other = lab->submit.items[i];
        if (file_is_pattern(other) || strcasecmp(file_ending(other), ending) != 0)
            continue;
        char stem[NAME_MAX + 1];
        (void)snprintf(stem, sizeof stem, "%.*s", (int)(strlen(other) - strlen(ending)), other);
        bool found = strcasestr(name, stem);
        alike++;
        parts += found;
        is_part = is_part || (found && other == wanted);
    }
    if (is_part && parts == 1)
        return FIT_PART;
    return alike == 1 ? FIT_ENDING : FIT_NONE;
}

/* The name itself beats a likeness, and then the file that lies higher wins. */
static uint64_t rank_of(const struct search *search, const char *wanted, const struct entry *entry)
{
    enum fit fit = fit_of(search->lab, wanted, entry->name);
    if (fit == FIT_NONE)
        return UINT64_MAX;
    return (uint64_t)(fit == FIT_CASE ? FIT_EXACT : fit) << 32 | entry->depth;
}

static bool explain_absence(struct search *search, const char *wanted, struct lack *lack)
{
    static const char *const ARCHIVES[] = {"*.zip", "*.tar", "*.tar.*", "*.tgz", "*.7z", "*.rar"};
    for (const struct entry *entry = search->first; entry; entry = entry->next) {
        for (size_t i = 0; i < sizeof ARCHIVES / sizeof *ARCHIVES; i++)
            if (file_matches(ARCHIVES[i], entry->name))
                return set_lack(search, lack, true, "%s may be in the archive %s: unpack it",
                                wanted, entry->shown);
        if (S_ISLNK(entry->status.st_mode) && entry->depth <= 1 && !file_ending(entry->name)[0])
            return set_lack(search, lack, false,
                            "%s was not handed in; %s is a symbolic link, which is not followed",
                            wanted, entry->shown);
    }
    return set_lack(search, lack, false, "%s was not handed in", wanted);
}

static bool are_twins(struct search *search, const struct entry *one, const struct entry *other)
{
    struct file files[] = {{.name = one->shown}, {.name = other->shown}};
    for (size_t i = 0; i < 2; i++) {
        const struct entry *entry = i == 0 ? one : other;
        if (!S_ISREG(entry->status.st_mode) || entry->status.st_size > search->lab->limits.file ||
            !read_entry(search, entry, &files[i]))
            return false;
    }
    return files[0].size == files[1].size &&
           memcmp(files[0].bytes, files[1].bytes, files[0].size) == 0;
}

static bool choose(struct search *search, const char *wanted, struct lack *lack,
                   const struct entry **chosen)
{
    const struct entry *best = NULL, *rival = NULL;
    uint64_t least = UINT64_MAX;
    size_t ties = 0;
    for (const struct entry *entry = search->first; entry; entry = entry->next) {
        uint64_t rank = rank_of(search, wanted, entry);
        if (rank < least) {
            best = entry, rival = NULL, least = rank, ties = 0;
        } else if (best && rank == least && !rival &&
                   (++ties > 4 || !are_twins(search, best, entry))) {
            rival = entry;
        }
    }
    if (!best)
        return explain_absence(search, wanted, lack);
    if (rival)
        return set_lack(search, lack, true, "both %s and %s could be %s: keep one", best->shown,
                        rival->shown, wanted);
    *chosen = best;
    return take(search, best, wanted, lack);
}

static bool is_taken(const struct work *work, const struct entry *entry)
{
    for (size_t i = 0; i < work->files.count; i++)
        if (work->origins[i] == entry->shown)
            return true;
    return files_find(&work->files, entry->name);
}

static bool take_matching(struct search *search, const char *pattern, const struct entry *anchor,
                          struct lack *lack)
{
    size_t folder = (size_t)(basename(anchor->path) - anchor->path);
    for (const struct entry *entry = search->first; entry; entry = entry->next)
        if (entry->depth == anchor->depth && strncmp(entry->path, anchor->path, folder) == 0 &&
            file_matches(pattern, entry->name) && !is_spoken_for(search->lab, entry->name) &&
            !is_taken(search->work, entry) && !take(search, entry, entry->name, lack))
            return false;
    return true;
}

bool work_collect(struct work *work, const struct lab *lab, const struct names *places,
                  struct error *error)
{
    *work = (struct work){0};
    struct search search = {.work = work, .lab = lab, .last = &search.first, .error = error};
    const struct names *submit = &lab->submit;
    const struct entry *anchor = NULL, *later = NULL;
    bool done = true;
    for (size_t i = 0; done && i < places->count; i++)
        done = list(&search, places->items[i], strlen(places->items[i]) + 1, 0);
    for (size_t i = 0; done && i < submit->count; i++)
        if (!file_is_pattern(submit->items[i]))
            done = choose(&search, submit->items[i], &work->lacks[i], i == 0 ? &anchor : &later);
    for (size_t i = 0; done && anchor && i < submit->count; i++)
        if (file_is_pattern(submit->items[i]))
            done = take_matching(&search, submit->items[i], anchor, &work->lacks[i]);
    return done;
}

void work_free(struct work *work)
{
    store_free(work->store);
    work->store = NULL;
}
