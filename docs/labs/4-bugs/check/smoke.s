; Adds up the numbers from 1 to 10, and squares the total.

        mov     #10, r1
        mov     #0, r2
next:   add3    r2, r1, r2
        add3    r1, #-1, r1
        bne     r1, r0, next
        mul     r2, r2, r3
        stw     r3, [r0 + 0x100]
        ldw     [r0 + 0x100], r4
done:   bra     done
