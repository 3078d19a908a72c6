#include "lab.h"

int32_t first(int32_t a, int32_t b)
{
    return a * 9 - b / 16;
}

int32_t second(const struct parcel *list, uint32_t a)
{
    int32_t total = 0;
    for (; list; list = list->next)
        if (list->zone == a && !(list->marks & 4))
            total += list->weight;
    return total;
}

uint32_t third(uint32_t a, uint32_t b, uint32_t c)
{
    switch (a) {
    case 3:
        return b + c;
    case 4:
    case 9:
        return b & ~c;
    case 5:
        return b >> 8 & 0x3f;
    case 7:
        return b < c ? b : c;
    case 8:
        return (int32_t)b < (int32_t)c;
    default:
        return 77;
    }
}
