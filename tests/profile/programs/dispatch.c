/* An interpreter whose handlers jump to each other through a table, in every order. Its argument
 * is a number of rounds. */
#include <stdint.h>
#include <stdlib.h>

typedef void handler(void);

static handler *const handlers[8];
static uint32_t state = 1, left = 2000;
static volatile int sink;

#define HANDLER(n)                                                                                 \
    static void handler##n(void)                                                                   \
    {                                                                                              \
        state = state * 1103515245 + 12345;                                                        \
        sink = n;                                                                                  \
        if (--left > 0)                                                                            \
            handlers[state >> 29]();                                                               \
    }

HANDLER(0)
HANDLER(1)
HANDLER(2)
HANDLER(3)
HANDLER(4)
HANDLER(5)
HANDLER(6)
HANDLER(7)

static handler *const handlers[8] = {handler0, handler1, handler2, handler3,
                                     handler4, handler5, handler6, handler7};

__attribute__((noinline)) static void interpret(void)
{
    handlers[state >> 29]();
}

int main(int argc, char **argv)
{
    if (argc > 1)
        left = 100000 * (uint32_t)strtol(argv[1], NULL, 10);
    interpret();
    return 0;
}
