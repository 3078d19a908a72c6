#ifndef LAB_H
#define LAB_H

#include <stdint.h>

enum {
    BLOCK_BYTES = 256
};

/* C lets you read bytes through a pointer to this, but not through a pointer to a plain uint32_t.
 */
typedef uint32_t __attribute__((may_alias)) packed_bytes;

/* The sum of the distances between the bytes of two blocks. `block` lies at a multiple of 4, and
 * `window` anywhere. The four bytes on each side of the window may be read too. */
uint32_t difference(const uint8_t *block, const uint8_t *window);

#endif
