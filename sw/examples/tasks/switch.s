; void switch_stacks(uint32_t **from, uint32_t *to): leaves one task, and goes on with another.

        .text
        .global switch_stacks
        .type   switch_stacks, @function
switch_stacks:
        push    {r0, r8-r13}
        stw     r15, [r4]
        mov     r5, r15
        popret  {r0, r8-r13}
        .size   switch_stacks, . - switch_stacks
