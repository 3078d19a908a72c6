/* Tries the five additions of puzzles.s or, with -DSUBTRACTS, the five subtractions. */
#include <string.h>

#include "../lab.h"
#include "common/trial.h"

#ifdef SUBTRACTS
#define FIRST 5
#define MNEMONIC "sub"
#define SIGN "-"
#else
#define FIRST 0
#define MNEMONIC "add"
#define SIGN "+"
#endif

static const char WANTED[10][5] = {"S--C", "-Z-C", "S-V-", "--VC", "-ZVC",
                                   "S--C", "S---", "---C", "--V-", "S-VC"};

void trial(void)
{
    for (uint32_t i = FIRST; i < FIRST + 5; i++) {
        uint32_t a = trial_theirs(puzzles[i][0]), b = trial_theirs(puzzles[i][1]);
        uint32_t result = a, set[4];
        __asm__(MNEMONIC " %5, %0\n setmi %1\n seteq %2\n setvs %3\n setltu %4"
                : "+r"(result), "=r"(set[0]), "=r"(set[1]), "=r"(set[2]), "=r"(set[3])
                : "r"(b));
        char flags[] = "SZVC";
        for (uint32_t k = 0; k < 4; k++)
            if (!set[k])
                flags[k] = '-';
        if (strcmp(flags, WANTED[i]) != 0)
            trial_fail("0x%08x " SIGN " 0x%08x = 0x%08x: expected flags %s, got %s", a, b, result,
                       WANTED[i], flags);
    }
}
