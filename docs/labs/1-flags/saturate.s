; Part 3. a is in r4 and b in r5, both signed. Leave a + b in r4; but if the true sum is
; above 0x7fffffff leave that, and if it is below -0x80000000 leave that.

        .text
        .global add_saturated
add_saturated:
        ; Yours.
        ret
