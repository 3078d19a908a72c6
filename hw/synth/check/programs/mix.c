/* A short compiled program for slow simulations: calls, division, bytes, lists and soft float. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int by_value(const void *one, const void *other)
{
    return *(const short *)one - *(const short *)other;
}

int main(void)
{
    enum {
        COUNT = 24
    };
    short squares[COUNT];
    for (int i = 0; i < COUNT; i++)
        squares[i] = (short)(i * i * 1009 % 997 - 500);
    qsort(squares, COUNT, sizeof *squares, by_value);

    char text[64];
    snprintf(text, sizeof text, "%d %d %.3f", squares[0], squares[COUNT - 1], squares[1] / 7.0);
    return strcmp(text, "-500 472 -69.714") != 0;
}
