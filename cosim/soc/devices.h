/* Reads a description's devices, and checks their addresses. */
#ifndef SZ32_SOC_DEVICES_H
#define SZ32_SOC_DEVICES_H

#include "soc/soc.h"
#include "soc/tree.h"

/* The system has its clock and core. Adds our own devices after the others, and sets `start`. */
bool devices_read(const struct tree *tree, const struct node *map, struct soc *soc);

#endif
