; A program to try the pipeline with. Change it as you like; it is not handed in.

        mov     #5, r1
        mov     #7, r2
        add3    r1, r2, r3
done:   bra     done
