/* Prints and exits with no library, through the host device: sz32 run sw/examples/greet.s */
        .equ    HOST, 0xffff0000
        .equ    PUTCHAR, 4
        .equ    EXIT, 8

        mov     #HOST, r1
        mov     #text, r2
next:   ldbu    [r2] += 1, r3
        beq     r3, #0, done
        stw     r3, [r1 + PUTCHAR]
        bra     next
done:   stw     #0, [r1 + EXIT]

        .section .rodata
text:   .asciz  "Hello from assembly!\n"
