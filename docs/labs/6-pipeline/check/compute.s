; Runs schedule.s, and loads its results into r8 to r11.

        .global computed, done
        la      words, r4
        la      words, r12
        nop
        bra     compute
computed:
        ldw     [r12 + 20], r8
        ldw     [r12 + 24], r9
        ldw     [r12 + 28], r10
        ldw     [r12 + 32], r11
done:   bra     done

        .data
words:  .word   0x1f, 0x200, 0x7000, 0x3000, 0x50003, 0, 0, 0, 0
