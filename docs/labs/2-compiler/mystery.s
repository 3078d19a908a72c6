; What GCC made of three functions, at -O2. lab.h declares them.

        .text

        .globl  first
first:
        add3    r4, r4 lsl 3, r4
        bge     r5, #0, .L2
        add3    r5, #15, r5
.L2:
        asr     r5, #4, r5
        sub3    r4, r5, r4
        ret

        .globl  second
second:
        mov2    r4, r1, #0, r4
        bne     r1, #0, .L7
        bra     .L8
.L6:
        ldw     [r1 + 8], r1
        beq     r1, #0, .L10
.L7:
        ldbu    [r1], r2
        bne     r5, r2, .L6
        ldbu    [r1 + 1], r2
        bany    r2, #0x4, .L6
        ldh     [r1 + 2], r2
        ldw     [r1 + 8], r1
        add3    r4, r2, r4
        bne     r1, #0, .L7
.L10:
        ret
.L8:
        ret

        .globl  third
third:
        add3    r4, #-3, r4
        bgtu    r4, #6, .L19
        la      #.L14, r1
        ldw     [r1 + r4 lsl 2], r1
        jmpr    r1
        .section        .rodata
        .p2align 2
.L14:
        .word   .L18
        .word   .L13
        .word   .L17
        .word   .L19
        .word   .L16
        .word   .L15
        .word   .L13
        .text
.L13:
        andn    r5, r6, r4
        ret
.L17:
        rotm    r5, #8, #0x3f, r4
        ret
.L16:
        cmp     r5, r6
        mov     r6, r4
        movleu  r5, r4
        ret
.L15:
        cmp     r5, r6
        setlt   r4
        ret
.L18:
        add3    r5, r6, r4
        ret
.L19:
        mov     #77, r4
        ret
