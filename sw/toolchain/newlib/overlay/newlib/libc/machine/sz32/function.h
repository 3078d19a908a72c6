/* Brackets for a function in assembly, each in a section of its own.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: BSD-2-Clause  */

	.cfi_sections .debug_frame

	.macro	function name
	.section .text.\name, "ax", @progbits
	.p2align 2
	.globl	\name
	.type	\name, @function
\name:
	.cfi_startproc
	.endm

	.macro	end_function name
	.cfi_endproc
	.size	\name, . - \name
	.endm
