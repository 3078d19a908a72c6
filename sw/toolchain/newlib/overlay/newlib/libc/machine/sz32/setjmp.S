/* setjmp and longjmp.  A jmp_buf holds R0, R8 to R13, R15 and the return
   address.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: BSD-2-Clause  */

#include "function.h"

	function setjmp
	stm	{r0, r8-r13}, [r4]
	ldw	[r15], r1
	stw	r15, [r4 + 28]
	stw	r1, [r4 + 32]
	mov	#0, r4
	ret
	end_function setjmp

	/* GDB's `next' needs to find the caller after one instruction.  */
	function longjmp
	ldm	[r4 + 28], {r1-r2}
	ldm	[r4], {r0, r8-r13}
	.cfi_undefined 16
	add3	r1, #-4, r15
	mov	r5, r4
	bne	r4, #0, 1f
	mov	#1, r4
1:	jmpr	r2
	end_function longjmp
