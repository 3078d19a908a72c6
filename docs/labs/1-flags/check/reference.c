/* What the judge compares your functions with. */
#include "../lab.h"

/* The judge takes the student's operands, and never these. */
const uint32_t puzzles[10][2];

uint64_t add64(uint64_t a, uint64_t b)
{
    return a + b;
}

uint64_t sub64(uint64_t a, uint64_t b)
{
    return a - b;
}

uint32_t below64(uint64_t a, uint64_t b)
{
    return a < b;
}

int32_t add_saturated(int32_t a, int32_t b)
{
    int64_t sum = (int64_t)a + b;
    if (sum > INT32_MAX)
        return INT32_MAX;
    return sum < INT32_MIN ? INT32_MIN : (int32_t)sum;
}

uint32_t add_words(uint32_t *sum, const uint32_t *a, const uint32_t *b, uint32_t count)
{
    uint64_t column = 0;
    for (uint32_t i = 0; i < count; i++) {
        column = (column >> 32) + a[i] + b[i];
        sum[i] = (uint32_t)column;
    }
    return (uint32_t)(column >> 32);
}
