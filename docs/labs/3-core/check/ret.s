; Three returns. The stack grows upward, so they take these words from the last to the first.

        ldi     #stack, r15
        ret
third:  ldi     #3, r3
        ret
second: ldi     #2, r2
        ret
last:   ldi     #4, r4

        .data
        .word   last, third
stack:  .word   second
