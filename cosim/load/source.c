/* Finds and reads source files. */
#include "load/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *source_name(const struct place *place)
{
    size_t length = place->folder ? strlen(place->folder) : 0;
    bool inside =
        length && strncmp(place->file, place->folder, length) == 0 && place->file[length] == '/';
    return inside ? place->file + length + 1 : place->file;
}

char *source_path(const struct place *place)
{
    char *path = NULL;
    if (place->file[0] == '/' || !place->folder)
        return strdup(place->file);
    return asprintf(&path, "%s/%s", place->folder, place->file) < 0 ? NULL : path;
}

bool source_read(struct source *source, const struct place *place)
{
    char *path = source_path(place);
    struct stat status;
    struct error ignored;
    struct input text;
    bool found = path && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                 input_read(&text, path, &ignored);
    free(path);
    *source = (struct source){.text = found ? text : (struct input){0}, .line = 1};
    return found;
}

const char *source_line(struct source *source, int line, size_t *length)
{
    const char *bytes = source->text.bytes;
    const size_t size = source->text.size;
    if (line < source->line)
        *source = (struct source){.text = source->text, .line = 1};
    for (; source->line < line && source->offset < size; source->offset++)
        source->line += bytes[source->offset] == '\n';
    size_t end = source->offset;
    while (end < size && bytes[end] != '\n' && bytes[end] != '\r')
        end++;
    *length = end - source->offset;
    return *length > 0 ? bytes + source->offset : "";
}
