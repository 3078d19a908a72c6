        mov     #1, r15
        add3    r15, r0, r1
