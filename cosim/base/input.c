/* Reads whole files, up to a limit. */
#include "base/input.h"

#include <fcntl.h>
#include <stdlib.h>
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
