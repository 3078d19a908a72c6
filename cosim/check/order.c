/* Looks through the preprocessed sources for a way to see memory as bytes. It goes by the text, so
 * it can only say that a program may depend on byte order. */
#include "check/parts.h"

#include <regex.h>
#include <stdlib.h>

/* A union, a cast to a pointer, a pointer to anything, or a call that takes one. */
static const char pattern[] = "\\<(union|mem(cpy|move|cmp|chr)|f?read|f?write)\\>|"
                              "\\* *\\)|\\<void *\\*";

struct scan {
    char file[PATH_MAX];
    unsigned long line;
    bool in_system_header;
};

/* `# LINE "FILE" FLAGS`, where flag 3 marks a system header, or a macro from one. */
static bool read_marker(struct scan *scan, const char *text)
{
    const char *first = strchr(text, '"'), *last = strrchr(text, '"');
    if (strncmp(text, "# ", 2) != 0 || first == last)
        return false;
    scan->line = strtoul(text + 2, NULL, 10);
    snprintf(scan->file, sizeof scan->file, "%.*s", (int)(last - first - 1), first + 1);
    scan->in_system_header = strchr(last, '3') != NULL || scan->file[0] == '<';
    return true;
}

/* A directive here only names a macro that was used. */
static bool is_sign(const regex_t *signs, const char *text)
{
    if (text[0] == '#')
        return strstr(text, "BYTE_ORDER") || strstr(text, "ENDIAN");
    return regexec(signs, text, 0, NULL, 0) == 0;
}

static void search(FILE *stream, const regex_t *signs, char *place, size_t size)
{
    struct scan scan = {.in_system_header = true};
    char *text = NULL;
    size_t room = 0;
    while (place[0] == '\0' && getline(&text, &room, stream) > 0) {
        if (read_marker(&scan, text))
            continue;
        if (!scan.in_system_header && is_sign(signs, text))
            snprintf(place, size, "%.200s:%lu", scan.file, scan.line);
        scan.line++;
    }
    free(text);
}

bool check_find_byte_order(const struct check *check, char *place, size_t size, struct error *error)
{
    /* -dU names the macros that conditions ask about. */
    static const char *const flags[] = {"-E", "-dU", "-w", NULL};
    const struct check_path path = check_file(check, BUILD_HOST, "preprocessed");
    bool succeeded = false;
    if (!check_run_gcc(check, flags, path.text, &succeeded, error))
        return false;
    regex_t signs;
    if (!succeeded || regcomp(&signs, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        return error_set(error, "cannot look through the sources");
    place[0] = '\0';
    FILE *stream = fopen(path.text, "re");
    bool opened = stream || error_system(error, "cannot read %s", path.text);
    if (opened) {
        search(stream, &signs, place, size);
        fclose(stream);
    }
    regfree(&signs);
    return opened;
}
