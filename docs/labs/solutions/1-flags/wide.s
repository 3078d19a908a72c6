        .text
        .global add64, sub64, below64

add64:  add     r7, r5
        addc    r6, r4
        ret

sub64:  sub     r7, r5
        subc    r6, r4
        ret

; a < b just when a - b borrows. ldi keeps the flags, and addc turns C into a number.
below64:
        sub     r7, r5
        subc    r6, r4
        ldi     #0, r4
        addc    r4, r4
        ret
