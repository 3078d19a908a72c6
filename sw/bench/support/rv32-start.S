/* Lets a program built with picolibc run as a Linux process, under qemu-riscv32. */

        .text
        .globl  _start
_start:
        .option push
        .option norelax
        la      gp, __global_pointer$
        .option pop
        la      tp, __thread_data
        lw      a0, 0(sp)
        addi    a1, sp, 4
        call    main
        tail    _exit

        .macro  system_call name, number
        .globl  \name
\name:  li      a7, \number
        ecall
        ret
        .endm

        system_call write, 64
        system_call _exit, 93
        system_call kill, 129
        system_call getpid, 172
