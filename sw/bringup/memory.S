/* Stage 3: the PSRAM's data lines, its byte lanes, and each address bit. */
#include "bringup.h"

#define BASE r1
#define OFFSET r2
#define END r3

        .macro  compare
        ldw     [WHERE], GOT
        bne     GOT, WANTED, .Ldone
        .endm

        .text
        .global test_memory
test_memory:
        la      #SOC_PSRAM_BASE, BASE
        la      #SOC_PSRAM_BYTES, END
        mov     BASE, WHERE

        /* A walking one, so that a stuck or bridged line shows in its own bit. */
        mov     #1, WANTED
1:      stw     WANTED, [WHERE]
        compare
        add     WANTED, WANTED
        bne     WANTED, #0, 1b

        /* A narrow store changes its own bytes and no others. */
        stw     #-1, [WHERE]
        mov     #-1, WANTED
        .irp    byte, 0, 1, 2, 3
        stb     #0, [WHERE + \byte]
        lsr     WANTED, #8, WANTED
        compare
        .endr
        sth     #-1, [WHERE + 2]
        mov     #0xffff, WANTED
        compare

        /* Each power of two gets its own offset, and then word 0 does. Two that share a place
         * cannot both keep theirs. */
        mov     #4, OFFSET
1:      stw     OFFSET, [BASE + OFFSET]
        add     OFFSET, OFFSET
        bne     OFFSET, END, 1b
        stw     #0, [BASE]
        mov     #4, WANTED
1:      add3    BASE, WANTED, WHERE
        compare
        add     WANTED, WANTED
        bne     WANTED, END, 1b
        mov     WANTED, GOT
.Ldone: jmpr    LINK
