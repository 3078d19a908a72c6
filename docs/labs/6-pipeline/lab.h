/* What C sees of your assembly. */
#ifndef LAB_H
#define LAB_H

#include <stdint.h>

void compute(uint32_t words[9]);
uint32_t energy(const int32_t *values, uint32_t count);

#endif
