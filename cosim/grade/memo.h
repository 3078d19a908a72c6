/* Runs each distinct step once.
 *
 * This is the only thing that submissions share. It lives in the grader's memory: the solution
 * fills it, and each submission is graded by a forked copy, whose additions end with it. */
#ifndef SZ32_GRADE_MEMO_H
#define SZ32_GRADE_MEMO_H

#include "grade/jail.h"

/* A null pointer is an empty one. */
struct memo;

/* As jail_run, with null for false. The result lasts until memo_free. */
const struct step_result *memo_run(struct memo **memo, const struct jail *jail,
                                   const struct step *step, struct error *error);

void memo_free(struct memo *memo);

#endif
