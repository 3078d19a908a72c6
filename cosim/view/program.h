/* What a page says of the program: its listing, its symbols and its source files. */
#ifndef SZ32_VIEW_PROGRAM_H
#define SZ32_VIEW_PROGRAM_H

#include "load/program.h"
#include "view/listing.h"
#include "view/pack.h"

/* Null on failure. */
json_t *program_describe(const struct listing *listing, const struct program *program,
                         struct pack *pack);

#endif
