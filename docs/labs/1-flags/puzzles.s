; Part 1. In each line, give two numbers, a and b, that leave exactly those flags.

        .section .rodata
        .balign 4
        .global puzzles
puzzles:
        .word   0, 0                      ; a + b gives S--C
        .word   0, 0                      ; a + b gives -Z-C
        .word   0, 0                      ; a + b gives S-V-
        .word   0, 0                      ; a + b gives --VC
        .word   0, 0                      ; a + b gives -ZVC
        .word   0, 0                      ; a - b gives S--C
        .word   0, 0                      ; a - b gives S---
        .word   0, 0                      ; a - b gives ---C
        .word   0, 0                      ; a - b gives --V-
        .word   0, 0                      ; a - b gives S-VC
