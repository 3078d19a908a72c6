; Part 1. r4 points at five words, a to e. Store four results after them:
;
;     a + b,   c - d,   a AND e,   ((a + b) XOR (c - d)) + e
;
; You may change r1 to r7. Use no branch but the last.

        .text
        .global compute
compute:
        ldw     [r4], r1
        ldw     [r4 + 4], r2
        add3    r1, r2, r2
        stw     r2, [r4 + 20]
        ldw     [r4 + 8], r3
        ldw     [r4 + 12], r5
        sub3    r3, r5, r3
        stw     r3, [r4 + 24]
        ldw     [r4 + 16], r5
        and     r1, r5, r1
        stw     r1, [r4 + 28]
        xor     r2, r3, r2
        add3    r2, r5, r2
        stw     r2, [r4 + 32]
        bra     computed
