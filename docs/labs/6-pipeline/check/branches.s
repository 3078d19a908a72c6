; Branches, taken and not. No instruction reads a register that one of the two before it writes.

        mov     #3, r1
        mov     #0x2000, r2
        nop
loop:   add3    r1, #-1, r1
        mov     #1, r3
        mov     #2, r4
        bne     r1, r0, loop
        beq     r1, r2, wrong
        beq     r1, r0, right
wrong:  stw     r2, [r2]
        mov     #-1, r5
right:  bne     r1, r2, done
        beq     r0, r0, wrong
        trap
done:   bra     done
