/* What the stages share. A stage returns through LINK, with GOT equal to WANTED if it has passed.
 * It may change r0 to r6 and sp. */
#ifndef SZ32_BRINGUP_H
#define SZ32_BRINGUP_H

#define GOT r7
#define WANTED r8
#define WHERE r9 /* the address at fault */
#define LINK r10
#define OUTER_LINK r11
#define FAILURES r12 /* a bit for each stage */
#define GPIO r14

#define MEMORY_FAILED 4 /* in FAILURES */

#endif
