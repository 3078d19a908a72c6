; A negative word is cleared by its own sign, so no branch depends on the data. dbnz fills the
; clock in which the product is not ready.

        .text
        .global energy
energy: mov     #0, r1
        beq     r5, #0, done
next:   ldw     [r4] += 4, r2
        andn    r2, r2 asr 31, r2
        mac     r2, r2, r1
        dbnz    r5, next
done:   mov     r1, r4
        ret
