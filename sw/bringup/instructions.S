/* Stage 4: every instruction of the base, ext, mul and div groups but `trap`. The assembler works
 * out what each should give. Those that use memory come last, since they need the PSRAM. */
#include "bringup.h"

#define A 0x87654321
#define B 0x0fedcba9
#define SIGNED_A (A - 0x100000000)
#define SHIFT 9 /* B's low five bits */

#define RA r1
#define RB r2
#define RAM r3
#define AT r4
#define STEP r5
#define SCRATCH r6

        .macro  expect value
.Lat\@: ldi     #(\value) & 0xffffffff, WANTED
        la      #.Lat\@, WHERE
        bne     GOT, WANTED, .Ldone
        .endm

/* Runs an instruction that writes GOT. */
        .macro  gives value, instruction:vararg
        \instruction
        expect  (\value)
        .endm

/* Runs a branch, whose target is left out. GOT is 1 if it was taken. */
        .macro  taken value, instruction:vararg
        mov     #1, GOT
        \instruction .Lover\@
        mov     #0, GOT
.Lover\@:
        expect  \value
        .endm

/* A comparing branch both ways: it is taken for the first pair, and not for the second. */
        .macro  branch name, a, b, c, d
        taken   1, \name \a, \b,
        taken   0, \name \c, \d,
        .endm

        .text
        .global test_instructions
test_instructions:
        ldi     #A, RA
        ldi     #B, RB

        /* `expect` rests on bne, so that is first tried without it. */
        mov2    RA, GOT, RB, WANTED
        la      #., WHERE
        bne     GOT, WANTED, 1f
        bra     .Ldone
1:
        gives   A, mov RA, GOT
        gives   (A+A), add RA, GOT
        gives   (A+A+B+1), addc RB, GOT
        gives   (A+B+1), sub RA, GOT
        cmp     RB, RA
        gives   A, subc RB, GOT
        gives   (A+4*B), add3 RA, RB lsl 2, GOT
        gives   (A-2*B), sub3 RA, RB lsl 1, GOT
        gives   (A+99), add3 RA, #99, GOT
        gives   (99-A), sub3 #99, RA, GOT
        gives   0x1234, mov #0x1234, GOT
        gives   0x43210000, mov #0x43210000, GOT
        gives   B, mov2 RB, GOT, RA, SCRATCH
        gives   A, mov SCRATCH, GOT
        gives   -7, mov2 RB, SCRATCH, #-7, GOT

        gives   (A&(B<<3)), and RA, RB lsl 3, GOT
        gives   (A&~B), andn RA, RB, GOT
        gives   (A|(B>>5)), or RA, RB lsr 5, GOT
        gives   (A^B), xor RA, RB, GOT
        gives   (A&0x5a5a), and RA, #0x5a5a, GOT
        gives   (A|0x5a5a), or RA, #0x5a5a, GOT
        gives   (A^0x5a5a), xor RA, #0x5a5a, GOT
        gives   (A<<SHIFT), lsl RA, RB, GOT
        gives   (A>>SHIFT), lsr RA, RB, GOT
        gives   (SIGNED_A>>SHIFT), asr RA, RB, GOT
        gives   ((A>>SHIFT)|(A<<(32-SHIFT))), ror RA, RB, GOT
        gives   (A<<22), lsl RA, #22, GOT
        gives   (A>>22), lsr RA, #22, GOT
        gives   (SIGNED_A>>22), asr RA, #22, GOT
        gives   ((A>>4)&0xff0), rotm RA, #4, #0xff0, GOT
        gives   0xffffffa9, sxtb RB, GOT
        gives   0xffffcba9, sxth RB, GOT
        gives   4, clz RB, GOT
        gives   0x21436587, rev RA, GOT
        feat    GOT
        gives   3, and GOT, #3, GOT

#ifdef __sz32_mul__
        gives   (A*B), mul RA, RB, GOT
        gives   (2*A*B), mac RA, RB, GOT
        gives   (A*12345), mul RA, #12345, GOT
        gives   ((SIGNED_A*B)>>32), mulh RA, RB, GOT
        gives   ((A*B)>>32), mulhu RA, RB, GOT
#endif
#ifdef __sz32_div__
        mov     #12345, SCRATCH
        gives   (SIGNED_A/12345), div RA, SCRATCH, GOT
        gives   (A/12345), divu RA, SCRATCH, GOT
        gives   (SIGNED_A%12345), rem RA, SCRATCH, GOT
        gives   (A%12345), remu RA, SCRATCH, GOT
#endif

        /* A is below B if signed, and above it if not. */
        cmp     RA, RB
        gives   1, setlt GOT
        gives   0, setltu GOT
        gives   A, movvs RA, GOT
        gives   A, moveq RB, GOT
        cmp     RA, #5
        taken   1, jmi
        taken   0, jeq
        branch  beq, RA, RA, RA, RB
        branch  bne, RA, RB, RA, RA
        branch  blt, RA, RB, RB, RA
        branch  bge, RB, RA, RA, RB
        branch  bltu, RB, RA, RA, RB
        branch  bgeu, RA, RB, RB, RA
        mov     #5, SCRATCH
        branch  beq, SCRATCH, #5, RA, #5
        branch  bne, RA, #5, SCRATCH, #5
        branch  blt, RA, #5, RB, #5
        branch  bge, RB, #5, RA, #5
        branch  bltu, SCRATCH, #6, RA, #5
        branch  bgeu, RA, #5, SCRATCH, #6
        branch  bnone, SCRATCH, #2, SCRATCH, #4
        branch  bany, SCRATCH, #4, SCRATCH, #2
        mov     #2, SCRATCH
        taken   1, dbnz SCRATCH,
        taken   0, dbnz SCRATCH,
        taken   1, jmp
        taken   1, bra

/* Accesses the word at RAM + 4 in one of five forms. In quotes, r2 is RB and r7 is GOT. */
        .macro  access form, before, after
        mov     RAM, AT
        .if     \form == 0
        \before [AT + 4] \after
        .elseif \form == 1
        \before [AT + STEP] \after
        .elseif \form == 2
        \before [AT += 4] \after
        .elseif \form == 3
        add     STEP, AT
        \before [AT] += 4 \after
        .else
        add     STEP, AT
        \before [AT] += STEP \after
        .endif
        .endm

        .macro  moved form
        gives   (-4*(\form>=2)-4*(\form>=3)), sub3 AT, RAM, GOT /* true is -1 */
        .endm

/* Stores RB's low part over A, and reads the word back. */
        .macro  stores name, value
        .irp    form, 0, 1, 2, 3, 4
        stw     RA, [RAM + 4]
        access  \form, "\name r2,"
        gives   \value, ldw [RAM + 4], GOT
        moved   \form
        .endr
        stw     RA, [RAM + 4]
        \name   #0, [RAM + 4]
        .endm

        .macro  loads name, value
        .irp    form, 0, 1, 2, 3, 4
        access  \form, \name, ", r7"
        expect  \value
        moved   \form
        .endr
        .endm

        /* A return through a PSRAM that has failed would go anywhere. */
        bany    FAILURES, #MEMORY_FAILED, .Ldone

        la      #SOC_PSRAM_BASE, RAM
        mov     #4, STEP
        stores  stb, 0xa9654321
        gives   0x00654321, ldw [RAM + 4], GOT
        stores  sth, 0xcba94321
        gives   0x00004321, ldw [RAM + 4], GOT
        stores  stw, B
        gives   0, ldw [RAM + 4], GOT
        stw     RA, [RAM + 4]
        loads   ldbu, 0x87
        loads   ldhu, 0x8765
        loads   ldw, A
        loads   ldb, 0xffffff87
        loads   ldh, 0xffff8765

        stm     {RA, RB}, [RAM + 8]
        gives   B, ldm [RAM + 8], {SCRATCH, GOT}
        gives   A, mov SCRATCH, GOT
        add3    RAM, #16, sp
        push    {RB, RAM}
        pop     {GOT, WANTED}
        expect  B
        gives   A, call .Lgive_a
        la      #.Lgive_b, SCRATCH
        gives   B, callr SCRATCH
        gives   16, sub3 sp, RAM, GOT
.Ldone: jmpr    LINK

.Lgive_a:
        mov     RA, GOT
        ret

.Lgive_b:
        push    {RB}
        popret  {GOT}
