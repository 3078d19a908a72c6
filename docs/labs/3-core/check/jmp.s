; Jumps forward, back, and to itself.

        ldi     #1, r0
        jmp     ahead
        ldi     #2, r0
behind: ldi     #3, r1
done:   jmp     done
ahead:  jmp     behind
