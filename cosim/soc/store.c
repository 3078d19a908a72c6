/* A list of allocations. */
#include "soc/store.h"

#include <stdlib.h>
#include <string.h>

struct store {
    struct store *next;
    max_align_t bytes[];
};

void *store_take(struct store **store, size_t count, size_t size)
{
    struct store *block = calloc(1, sizeof *block + count * size);
    if (!block)
        return NULL;
    block->next = *store;
    *store = block;
    return block->bytes;
}

char *store_copy(struct store **store, const char *text, size_t length)
{
    char *copy = store_take(store, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void store_free(struct store *store)
{
    while (store) {
        struct store *next = store->next;
        free(store);
        store = next;
    }
}
