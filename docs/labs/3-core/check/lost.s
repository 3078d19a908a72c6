; Returns to where there is no memory. The ret completes, and it is the next fetch that faults.

        ldi     #stack, r15
        ret

        .data
stack:  .word   0x70000000
