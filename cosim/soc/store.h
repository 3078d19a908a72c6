/* Blocks of memory that are all freed together. */
#ifndef SZ32_SOC_STORE_H
#define SZ32_SOC_STORE_H

#include <stddef.h>

/* A null pointer is an empty store. */
struct store;

/* Zeroed. Null, with errno set, on failure. */
void *store_take(struct store **store, size_t count, size_t size);

/* Likewise, a string. */
char *store_copy(struct store **store, const char *text, size_t length);

void store_free(struct store *store);

#endif
