/* Part 1. Write C that does what the functions of mystery.s do. */
#include "lab.h"

int32_t first(int32_t a, int32_t b)
{
    (void)a, (void)b;
    return 0;
}

int32_t second(const struct parcel *list, uint32_t a)
{
    (void)list, (void)a;
    return 0;
}

uint32_t third(uint32_t a, uint32_t b, uint32_t c)
{
    (void)a, (void)b, (void)c;
    return 0;
}
