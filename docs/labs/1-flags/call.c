/* Calls one of your functions from C. Change it as you like; it is not handed in. */
#include <stdio.h>

#include "lab.h"

int main(void)
{
    printf("%016llx\n", add64(0x00000001ffffffff, 0x0000000200000001));
    return 0;
}
