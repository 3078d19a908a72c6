/* A new chip's self-test, in stages that each need more of it: see docs/bringup.md.
 *
 * It runs from the flash and keeps all it knows in registers, so it needs no RAM to report.
 */
#include "bringup.h"

/* How often stage 2 looks for the key: about 20 seconds, at 110 clocks a look. */
#ifndef PATIENCE
#define PATIENCE (SOC_HERTZ / 11 * 2)
#endif

/* For a look at a pin that has just changed. */
#define SETTLE 4

#define KEY 0x55 /* U, whose bits alternate */

#define UART_SEND 0
#define UART_RECEIVE 4
#define UART_STATUS 8
#define UART_READY 0x100

#define GPIO_IN 0
#define GPIO_OUT 4
#define GPIO_DRIVE 8
#define ALL_PINS 0xf

/* A walking one as four digits, which inputs that are wired to the outputs see. */
#define WALK 0x1248

#define SEEN r6 /* by stage 1, until the UART has been tried */

        .macro  stage number
        mov     #\number, r1
        stw     r1, [GPIO + GPIO_OUT]
        .endm

/* Routines return through LINK. */
        .macro  visit routine
        la      #.Lback\@, LINK
        bra     \routine
.Lback\@:
        .endm

        .macro  say text
        .pushsection .rodata
.Ltext\@:
        .asciz  "\text"
        .popsection
        la      #.Ltext\@, r1
        visit   print
        .endm

/* Ends a stage's line, by GOT, WANTED and WHERE. */
        .macro  judge number
        mov     #1 << (\number - 1), r2
        visit   verdict
        .endm

        .section .vector, "ax", @progbits
        .balign 4
        bra     _start

        .text
        .global _start
        .type   _start, @function
_start: la      #SOC_GPIO_BASE, GPIO
        mov     #ALL_PINS, r1
        stw     r1, [GPIO + GPIO_DRIVE]
        .irp    register, r0, r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, r13, r15
        mov     #0, \register   /* no unknown values, in a netlist */
        .endr

        /* Stage 1: a one walks over the outputs, and the inputs are noted at each step. */
        mov     #1, r1
1:      stw     r1, [GPIO + GPIO_OUT]
        mov     #SETTLE, r2
2:      dbnz    r2, 2b
        ldw     [GPIO + GPIO_IN], r2
        and     r2, #ALL_PINS, r2
        or      r2, SEEN lsl 4, SEEN
        add     r1, r1
        ble     r1, #ALL_PINS, 1b
        stage   1
        say     "pins "
        mov2    SEEN, GOT, #0, WHERE
        mov     #WALK, WANTED
        xor     SEEN, SEEN lsr 4, r1
        bany    r1, #0xfff, 1f
        say     "not wired: "   /* the inputs never changed */
        visit   print_number
        say     "\r\n"
        bra     2f
1:      or      GPIO, #GPIO_IN, WHERE
        judge   1
2:
        /* Stage 2: the UART has been sending. Now it must receive. */
        stage   2
        say     "type U: "
        la      #SOC_UART_BASE, r1
        ldw     [r1 + UART_RECEIVE], GOT        /* what noise or an early key left */
        la      #PATIENCE, r2
1:      ldw     [r1 + UART_RECEIVE], GOT
        bne     GOT, #0, 2f
        dbnz    r2, 1b
2:      mov     #UART_READY | KEY, WANTED
        add3    r1, #UART_RECEIVE, WHERE
        judge   2

        stage   3
        say     "psram "
        visit   test_memory
        judge   3

        stage   4
        say     "core "
        bnone   FAILURES, #MEMORY_FAILED, 1f
        say     "without memory "
1:      visit   test_instructions
        judge   4

        say     ""      /* waits for the last byte to leave */
        stw     FAILURES, [GPIO + GPIO_OUT]
        la      #SOC_SYSTEM_BASE, r1
        stw     FAILURES, [r1]
1:      bra     1b
        .size   _start, . - _start

/* Says whether GOT is WANTED. If not, it adds r2 to FAILURES. */
verdict:
        mov     LINK, OUTER_LINK
        bne     GOT, WANTED, 1f
        say     "ok\r\n"
        jmpr    OUTER_LINK
1:      or      FAILURES, r2, FAILURES
        say     "FAIL: got "
        visit   print_number
        say     ", not "
        mov     WANTED, GOT
        visit   print_number
        say     ", at "
        mov     WHERE, GOT
        visit   print_number
        say     "\r\n"
        jmpr    OUTER_LINK

/* Waits until the UART, which r3 then holds, is free. */
        .macro  drain
        la      #SOC_UART_BASE, r3
.Lbusy\@:
        ldw     [r3 + UART_STATUS], r4
        bne     r4, #0, .Lbusy\@
        .endm

/* Sends the string at r1, and waits until it has left. */
print:  ldbu    [r1] += 1, r2
        drain
        beq     r2, #0, 1f
        stw     r2, [r3 + UART_SEND]
        bra     print
1:      jmpr    LINK

/* Sends GOT in hexadecimal. */
print_number:
        mov     #8, r1
1:      ror     GOT, #28, GOT
        and     GOT, #15, r2
        blt     r2, #10, 2f
        add3    r2, #0x61 - 0x30 - 10, r2
2:      add3    r2, #0x30, r2
        drain
        stw     r2, [r3 + UART_SEND]
        dbnz    r1, 1b
        jmpr    LINK
