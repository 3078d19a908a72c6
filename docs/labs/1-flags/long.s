; Part 4. r5 and r6 hold the addresses of two numbers, each of r7 words, with the least
; significant word first. Store their sum at the address in r4, and leave the last carry
; (0 or 1) in r4.

        .text
        .global add_words
add_words:
        ; Yours.
        ret
