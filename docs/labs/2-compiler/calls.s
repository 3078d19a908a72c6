; Part 3. Both functions are called from C, and lab.h declares them.

        .text
        .global weigh, fold

; Returns a + 2b + 3c + 4d + 5e + 6f.
weigh:
        ; Yours.
        ret

; Does this, and returns total:
;
;     total = start;
;     for (i = 0; i < count; i++)
;         total = join(total, words[i]);
fold:
        ; Yours.
        ret
