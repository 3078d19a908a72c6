; Part 5. r4 points at r5 signed words, each from -32768 to 32767; r5 may be 0. Return the sum of
; the squares of those above zero, modulo 2^32. This runs on swift, which has every instruction.

        .text
        .global energy
energy: mov     #0, r1
next:   beq     r5, #0, done
        ldw     [r4], r2
        add3    r4, #4, r4
        blt     r2, #0, skip
        mul     r2, r2, r2
        add     r2, r1
skip:   add3    r5, #-1, r5
        jmp     next
done:   mov     r1, r4
        ret
