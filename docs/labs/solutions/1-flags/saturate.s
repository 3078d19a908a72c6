; After an overflow the sum has the wrong sign, so S means that it was too large.

        .text
        .global add_saturated
add_saturated:
        add     r5, r4
        jvc     done
        ldi     #0x7fffffff, r4
        jmi     done
        ldi     #0x80000000, r4
done:   ret
