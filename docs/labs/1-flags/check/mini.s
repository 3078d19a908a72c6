; Calls the functions of wide.s on mini, which has no `call`: their return addresses are
; on the stack from the start.

        .global done
        ldi     #stack, r15
        jmp     add64
second: jmp     sub64
third:  jmp     below64
done:   jmp     done

        .data
        .word   done, third
stack:  .word   second
