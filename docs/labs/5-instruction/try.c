/* A program to try your instructions with. Change it as you like; it is not handed in. */
#include <soc.h>
#include <stdio.h>

int main(void)
{
    printf("%u\n", soc_hamming(0xf0, 0x3c));
    return 0;
}
