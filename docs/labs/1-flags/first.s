; A program to play with. It is not handed in.

        ldi     #0x7fffffff, r1     ; the largest signed number
        ldi     #1, r2
        add     r2, r1              ; r1 = r1 + r2
        add     r1, r1
        addc    r2, r2              ; r2 = r2 + r2 + C
        sub     r2, r1              ; r1 = r1 - r2
done:   jmp     done                ; a jump to itself halts
