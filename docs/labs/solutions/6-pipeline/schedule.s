; The longest chain has five steps, three slots apart, and starts with the fourth load.

        .text
        .global compute
compute:
        ldw     [r4], r1
        ldw     [r4 + 4], r2
        ldw     [r4 + 8], r3
        ldw     [r4 + 12], r5
        add3    r1, r2, r2
        ldw     [r4 + 16], r6
        sub3    r3, r5, r3
        stw     r2, [r4 + 20]
        and     r1, r6, r1
        xor     r2, r3, r2
        stw     r3, [r4 + 24]
        stw     r1, [r4 + 28]
        add3    r2, r6, r2
        nop
        nop
        stw     r2, [r4 + 32]
        bra     computed
