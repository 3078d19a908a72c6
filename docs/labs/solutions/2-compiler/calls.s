        .text
        .global weigh, fold

; e and f lie below the return address.
weigh:  add3    r4, r5 lsl 1, r4
        mul     r6, #3, r6
        add     r6, r4
        add3    r4, r7 lsl 2, r4
        ldw     [r15 - 4], r1
        mul     r1, #5, r1
        add     r1, r4
        ldw     [r15 - 8], r1
        mul     r1, #6, r1
        add     r1, r4
        ret

; What must outlive the call of join goes in registers that a call keeps.
fold:   push    {r8-r10}
        mov     r4, r8
        mov     r5, r9
        mov     r6, r10
        mov     r7, r4
        beq     r9, #0, done
next:   ldw     [r8] += 4, r5
        callr   r10
        dbnz    r9, next
done:   popret  {r8-r10}
