/* Prints a line, by way of the stack. It is short, because a netlist takes its time over each byte. */
        .section .vector, "ax", @progbits
        .balign 4
        bra     .Lleap
        .section .leap, "ax", @progbits
        .balign 4
.Lleap: jmp     _start

        .text
        .global _start
_start: la      #__stack_start, r15
        la      #__sz32_console, r2
        la      #.Lline, r3
.Lnext: ldbu    [r3] += 1, r4
.Lend:  beq     r4, #0, .Lend
        call    .Lput
        bra     .Lnext

.Lput:  ldw     [r2 + 8], r1
        bne     r1, #0, .Lput
        stw     r4, [r2]
        ret

.Lline: .asciz  "hello from the netlist\n"
        .balign 4
