; Loads, stores and dbnz keep the flags, so C goes from one word to the next.

        .text
        .global add_words
add_words:
        cmp     r7, #0              ; never borrows, so it clears C
        jeq     done
next:   ldw     [r5] += 4, r1
        ldw     [r6] += 4, r2
        addc    r2, r1
        stw     r1, [r4] += 4
        dbnz    r7, next
done:   setltu  r4
        ret
