/* Fibonacci numbers in the eight base instructions, which even mini runs:
 *
 *     sz32 run --core mini --trace /dev/stdout sw/examples/fibonacci.s
 *
 * This is a bare program. It starts with all registers zero, and they are shown when it halts.
 */
        ldi     #1, r2

        .rept   24              /* mini has no branch, so the assembler repeats the steps */
        add     r1, r2
        add     r2, r1
        .endr

        /* R1 has F(48), which needs 33 bits. The carry goes to R0: R0:R1 = 0x1_1e8d0a40. */
        addc    r0, r0

halt:   jmp     halt
