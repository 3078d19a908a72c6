/* What a page says of the program: its listing, its symbols and its source files. */
#ifndef SZ32_VIEW_PROGRAM_H
#define SZ32_VIEW_PROGRAM_H

#include "base/input.h"
#include "view/listing.h"
#include "view/pack.h"

/* `elf` may be empty. Null on failure. */
json_t *program_describe(const struct listing *listing, const struct input *elf, struct pack *pack);

#endif
