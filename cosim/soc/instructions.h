/* Reads a description's own instructions. */
#ifndef SZ32_SOC_INSTRUCTIONS_H
#define SZ32_SOC_INSTRUCTIONS_H

#include "soc/soc.h"
#include "soc/tree.h"

/* The map may be null. */
bool instructions_read(const struct tree *tree, const struct node *map, struct soc *soc);

#endif
