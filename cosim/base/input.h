/* Reads a whole file, or pipe, into memory. */
#ifndef SZ32_BASE_INPUT_H
#define SZ32_BASE_INPUT_H

#include "base/error.h"

#include <stddef.h>

enum {
    INPUT_LIMIT = 256 << 20
};

struct input {
    char *bytes; /* the caller frees it */
    size_t size;
};

/* Refuses a file of more than INPUT_LIMIT bytes. */
bool input_read(struct input *input, const char *path, struct error *error);

#endif
