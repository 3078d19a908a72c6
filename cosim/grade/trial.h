/* The two kinds of check. Each is true if it passes, and otherwise has settled the finding. */
#ifndef SZ32_GRADE_TRIAL_H
#define SZ32_GRADE_TRIAL_H

#include "grade/attempt.h"

bool trial_program(struct attempt *attempt);
bool trial_script(struct attempt *attempt);

#endif
