; Loaded words that are read one and two instructions later, and some that only seem to be.

        la      first, r1
        ldw     [r1], r2            ; second
        ldw     [r2], r3            ; as an address
        add3    r3, #1, r4          ; as a
        ldw     [r1 + 4], r5
        sub3    r5, r4, r6          ; as b
        ldw     [r2], r7
        stw     r7, [r1 + 12]       ; as the data of a store
        ldw     [r2], r8
        mov     #1, r9
        add3    r8, r8, r10         ; two later: no wait

        ldw     [r2], r11
        mov     #5, r11             ; written again, and never read: no wait
        add3    r11, r11, r12
        ldw     [r2], r0
        mov     #0, r13             ; its n1 and n3 are 0, but it reads neither: no wait
        ldw     [r2], r4
        add3    r1, #4, r5          ; its n3 is 4, but that is part of the constant: no wait
done:   bra     done

        .data
first:  .word   second, 1000
second: .word   42, 0
