/* Times a sieve with the core's own counters. Compare the cores, and the compiler's options:
 *
 *     sz32 run --core classic sw/examples/primes.c
 *     sz32 run --core swift --cflags=-O0 sw/examples/primes.c
 */
#include <stdbool.h>
#include <stdio.h>
#include <sz32.h>

enum {
    LIMIT = 100000
};

static int count_primes(void)
{
    static bool composite[LIMIT];
    int count = 0;
    for (int number = 2; number < LIMIT; number++) {
        if (composite[number])
            continue;
        count++;
        for (int multiple = 2 * number; multiple < LIMIT; multiple += number)
            composite[multiple] = true;
    }
    return count;
}

int main(void)
{
    uint64_t cycles = sz32_cycles();
    uint64_t instructions = sz32_instructions();
    int count = count_primes();
    cycles = sz32_cycles() - cycles;
    instructions = sz32_instructions() - instructions;

    printf("%d primes below %d\n", count, LIMIT);
    printf("%llu instructions in %llu cycles: %.2f cycles each\n", instructions, cycles,
           (double)cycles / (double)instructions);
    return 0;
}
