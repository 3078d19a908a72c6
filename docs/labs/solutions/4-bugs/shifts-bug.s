        mov     #-2, r1
        asr     r1, #1, r2
