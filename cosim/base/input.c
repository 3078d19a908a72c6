/* Reads whole files, up to a limit. */
#include "base/input.h"

#include <fcntl.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LEAST_ROOM = 4096
};

/* Stops early once it has more than the limit. False leaves the cause in errno. */
static bool read_all(struct input *input, int descriptor, size_t room)
{
    for (;; room = room > INPUT_LIMIT / 2 ? INPUT_LIMIT + 1 : room * 2) {
        char *bytes = realloc(input->bytes, room);
        if (!bytes)
            return false;
        input->bytes = bytes;
        while (input->size < room) {
            ssize_t count = read(descriptor, bytes + input->size, room - input->size);
            if (count <= 0)
                return count == 0;
            input->size += (size_t)count;
        }
        if (input->size > INPUT_LIMIT)
            return true;
    }
}

static bool read_open_file(struct input *input, int descriptor, const char *path,
                           struct error *error)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 ||
        (status.st_size <= INPUT_LIMIT &&
         !read_all(input, descriptor, (size_t)status.st_size + LEAST_ROOM)))
        return error_system(error, "cannot read %s", path);
    if (status.st_size > INPUT_LIMIT || input->size > INPUT_LIMIT)
        return error_set(error, "%s: too large: the limit for a file is %d MiB", path,
                         INPUT_LIMIT >> 20);
    return true;
}

bool input_read(struct input *input, const char *path, struct error *error)
{
    *input = (struct input){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return error_system(error, "cannot read %s", path);
    bool done = read_open_file(input, descriptor, path, error);
    close(descriptor);
    if (!done) {
        free(input->bytes);
        *input = (struct input){0};
    }
    return done;
}

bool input_is_utf16(const char *bytes, size_t size)
{
    return size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
}

bool input_from_utf16(struct input *text, const char *bytes, size_t size, const char *name,
                      struct error *error)
{
    *text = (struct input){0};
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return error_system(error, "%s: cannot convert from UTF-16", name);
    size_t room = size * 2, left = room;
    char *from = (char *)bytes, *to = text->bytes = malloc(room);
    bool done = (to && iconv(converter, &from, &size, &to, &left) != (size_t)-1) ||
                error_system(error, "%s: cannot convert from UTF-16", name);
    text->size = room - left;
    iconv_close(converter);
    return done;
}
