; The powers of 3, and their squares.

        mov     #3, r1
        mov     #1, r2
        mov     #25, r3
next:   mul     r2, r1, r2
        mul     r2, r2, r4
        mul     r4, r0, r5
        add3    r3, #-1, r3
        bne     r3, r0, next
