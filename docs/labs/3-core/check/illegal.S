/* WORD is no instruction of a core that has only the base eight. */

        ldi     #stack, r15
        .word   WORD
        .word   done
done:   ldi     #1, r1

        .data
stack:  .word   done
