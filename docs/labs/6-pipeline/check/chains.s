; Results that are read one, two and three instructions later, as each operand. There are no loads
; and no branches.

        mov     #11, r1
        add3    r1, #1, r2          ; a, from one back
        mov     #20, r3
        sub3    r2, r3, r4          ; b from two back, and a from one
        add3    r4, r3, r5          ; b from one back, and a from two
        xor     r5, r5, r6          ; both from one back
        or      r3, r4, r7          ; from three back and more

        mov     #100, r1            ; two writes under way: the later one counts
        add3    r1, #1, r1
        add3    r1, #2, r1
        add3    r1, r1, r2

        mov     #7, r0              ; R0 is no zero register
        add3    r0, r0, r0
        mov     #0x2000, r15
        add3    r0, #1, r3

        mov     #9, r8              ; a store reads n2, and writes nothing
        stw     r8, [r15]
        add3    r8, #1, r9
        add3    r8, r8, r10
        stw     r9, [r15 + 4]
        add3    r15, #8, r14
        stw     r9, [r14]
        mov     #0, r1
        add3    r9, r9, r11
done:   bra     done
