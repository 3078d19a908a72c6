        mov     #0x80, r1
        stb     r1, [r0]
        ldb     [r0], r2
