; Part 2. Use only the eight base instructions.
;
; a is in r4 (high word) and r5 (low word), and b is in r6 and r7.
; You may change r1 to r7, and no other register.

        .text
        .global add64, sub64, below64

; Leaves a + b in r4 and r5.
add64:
        ; Yours.
        ret

; Leaves a - b in r4 and r5.
sub64:
        ; Yours.
        ret

; Leaves 1 in r4 if a < b, as unsigned numbers, and 0 if not.
below64:
        ; Yours.
        ret
