/* Improves a netlist one gate at a time, by simulated annealing on area times delay. */
#ifndef SZ32_REFINE_REWRITE_H
#define SZ32_REFINE_REWRITE_H

#include "forms.h"
#include "netlist.h"

/* The same netlist and number of passes always give the same result. */
void rewrite_netlist(struct netlist *netlist, struct cells *cells, const struct forms *forms,
                     int passes);

#endif
