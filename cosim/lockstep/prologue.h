/* Code that takes any core from reset to a given state, with nothing but the base instructions.
 *
 * It lies above RAM, so that its last jump may lead anywhere in the program. Until the core is
 * there, every other fetch is answered as if the reset address held a jump to it. */
#ifndef SZ32_LOCKSTEP_PROLOGUE_H
#define SZ32_LOCKSTEP_PROLOGUE_H

#include "model/model.h"

enum {
    PROLOGUE_WORDS = 64,
    PROLOGUE_ENTRY = 8, /* instructions, by which a core has stopped fetching what follows reset */
};

struct prologue {
    uint32_t base;
    uint32_t words[PROLOGUE_WORDS];
    uint32_t count;
    uint32_t instructions; /* the jump from the reset address included */
    bool entered;
};

/* Whether arithmetic can leave this status word. */
bool prologue_can_set(uint32_t status);

/* For the model's registers, flags and PC. */
struct prologue prologue_make(const struct model *model);

bool prologue_answers(const struct prologue *prologue, uint32_t address);
uint32_t prologue_word(const struct prologue *prologue, uint32_t address);

#endif
