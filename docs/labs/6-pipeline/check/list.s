; Builds a linked list of 30 cells, and then walks it, adding up the odd values.

        mov     #0x2000, r1
        mov     #30, r2
        mov     #0, r3
build:  stw     r3, [r1]
        add3    r4, r2, r4
        stw     r4, [r1 + 4]
        mov     r1, r3
        add3    r1, #8, r1
        add3    r2, #-1, r2
        bne     r2, r0, build

        mov     #1, r7
walk:   ldw     [r3 + 4], r5
        and     r5, r7, r6
        beq     r6, r0, even
        add3    r8, r5, r8
        add3    r8, r8, r9
even:   ldw     [r3], r3
        bne     r3, r0, walk
        stw     r8, [r1]
done:   bra     done
