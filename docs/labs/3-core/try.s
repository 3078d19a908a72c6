; A program to try your core with. Change it as you like; it is not handed in.

        ldi     #5, r1
        mov     r1, r2
        add     r1, r2
