/* Returns with R15 at STACK, where that must fault. */

        ldi     #STACK, r15
        ret
