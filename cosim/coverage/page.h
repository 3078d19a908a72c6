/* Merged coverage as one HTML page, which needs no script and no other file. */
#ifndef SZ32_COVERAGE_PAGE_H
#define SZ32_COVERAGE_PAGE_H

#include "coverage/data.h"

/* Also commits the output. */
bool page_write(json_t *cores, struct output *output, struct error *error);

#endif
