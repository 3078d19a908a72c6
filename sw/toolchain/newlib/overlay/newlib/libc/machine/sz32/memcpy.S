/* memcpy: R4 is the destination and result, R5 the source, R6 the size.
   It reads only words that hold a byte of the source.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: BSD-2-Clause  */

#include "function.h"

	function memcpy
	mov	r4, r7			; the next byte to write
	bltu	r6, #8, .Lbytes
	bnone	r7, #3, .Laligned
1:	ldbu	[r5] += 1, r1
	stb	r1, [r7] += 1
	add3	r6, #-1, r6
	bany	r7, #3, 1b
.Laligned:
	bany	r5, #3, .Lshifted
	bltu	r6, #24, .Lwords

	add3	r6, #-24, r6
2:	ldm	[r5], {r1-r3}
	stm	{r1-r3}, [r7]
	ldm	[r5 + 12], {r1-r3}
	stm	{r1-r3}, [r7 + 12]
	add3	r5, #24, r5
	add3	r7, #24, r7
	add3	r6, #-24, r6
	bge	r6, #0, 2b
	add3	r6, #24, r6

.Lwords:
	lsr	r6, #2, r2
	beq	r2, #0, .Ltail
3:	ldw	[r5] += 4, r1
	stw	r1, [r7] += 4
	dbnz	r2, 3b
.Ltail:
	and	r6, #3, r6
.Lbytes:
	beq	r6, #0, 5f
4:	ldbu	[r5] += 1, r1
	stb	r1, [r7] += 1
	dbnz	r6, 4b
5:	ret

	/* Each word written is the end of one source word and the start of
	   the next.  At least five bytes are left.  */
.Lshifted:
	push	{r8-r10}
	.cfi_adjust_cfa_offset -12
	.cfi_offset 8, 8
	.cfi_offset 9, 12
	.cfi_offset 10, 16
	lsl	r5, #3, r8		; shifts count modulo 32
	sub3	#0, r8, r9
	lsr	r6, #2, r3
	and	r5, #-4, r5
	ldw	[r5], r1
6:	lsl	r1, r8, r2
	ldw	[r5 += 4], r1
	lsr	r1, r9, r10
	or	r2, r10, r2
	stw	r2, [r7] += 4
	dbnz	r3, 6b
	rotm	r8, #3, #3, r8
	add3	r5, r8, r5
	pop	{r8-r10}
	.cfi_adjust_cfa_offset 12
	.cfi_restore 8
	.cfi_restore 9
	.cfi_restore 10
	bra	.Ltail
	end_function memcpy
