/* Tries the corners of the eight base instructions, for a core of your own:
 *
 *     sz32 run --rtl my-core sw/examples/base.s
 *
 * It checks nothing itself. Lockstep compares each result and each flag with the model's.
 */

/* One operation on every pair of edge values, with C clear and with C set. */
        .macro  pairs operation
        .irp    left, 0, 1, 0x7fffffff, 0x80000000, 0xffffffff
        .irp    right, 0, 1, 0x7fffffff, 0x80000000, 0xffffffff
        .irp    carry, 0, 0x80000000
        ldi     #\carry, r3
        add     r3, r3
        ldi     #\left, r2
        ldi     #\right, r1
        \operation r1, r2
        .endr
        .endr
        .endr
        .endm

        pairs   add
        pairs   addc
        pairs   sub
        pairs   subc
        pairs   mov

        /* Every register, in each role. R0 is no zero register. */
        .irp    n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        ldi     #0x01020304 * (\n + 1), r\n
        .endr
        .irp    n, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
        add     r\n, r\n
        sub     r\n, r0
        mov     r0, r\n
        .endr

        /* Jumps each way, and two returns. They keep the flags, which are S-VC here. */
        ldi     #0x80000000, r1
        sub     r1, r0
        ldi     #stack, r15
        jmp     ahead
behind: ret
ahead:  jmp     behind
first:  ret
halt:   jmp     halt

        .data
        .long   halt
stack:  .long   first
