/* A program to compile and read. It is not handed in. */
#include <stdint.h>

int32_t sum_of_squares(const int32_t *values, uint32_t count);

int32_t sum_of_squares(const int32_t *values, uint32_t count)
{
    int32_t sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += values[i] * values[i];
    return sum;
}
