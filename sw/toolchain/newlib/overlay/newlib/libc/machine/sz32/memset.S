/* memset: R4 is the destination and result, R5 the byte, R6 the size.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: BSD-2-Clause  */

#include "function.h"

	function memset
	mov	r4, r7			; the next byte to write
	bltu	r6, #8, .Lbytes
	and	r5, #0xff, r5
	or	r5, r5 lsl 8, r5
	or	r5, r5 lsl 16, r5
	bnone	r7, #3, .Laligned
1:	stb	r5, [r7] += 1
	add3	r6, #-1, r6
	bany	r7, #3, 1b
.Laligned:
	bltu	r6, #48, .Lwords

	mov2	r5, r1, r5, r2
	mov	r5, r3
	add3	r6, #-48, r6
2:	stm	{r1-r3, r5}, [r7]
	stm	{r1-r3, r5}, [r7 + 16]
	stm	{r1-r3, r5}, [r7 + 32]
	add3	r7, #48, r7
	add3	r6, #-48, r6
	bge	r6, #0, 2b
	add3	r6, #48, r6

.Lwords:
	lsr	r6, #2, r2
	beq	r2, #0, 4f
3:	stw	r5, [r7] += 4
	dbnz	r2, 3b
4:	and	r6, #3, r6
.Lbytes:
	beq	r6, #0, 6f
5:	stb	r5, [r7] += 1
	dbnz	r6, 5b
6:	ret
	end_function memset
