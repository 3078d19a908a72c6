        ldi     #0x80000000, r1
        mov     #1, r2
        blt     r1, r2, . + 8
        mov     #1, r3
        mov     #2, r3
