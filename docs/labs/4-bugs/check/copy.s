; Fills 40 words, and copies them.

        mov     #0x2000, r1
        mov     #0x2000 + 160, r2
        ldi     #0x01010101, r3
fill:   stw     r3, [r1]
        add3    r3, r1, r3
        ldw     [r1], r4
        stw     r4, [r1 + 160]
        add3    r1, #4, r1
        bne     r1, r2, fill
