/* Two-word arithmetic for longlong.h, which the compiler does well.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1  */

#ifndef GCC_SZ32_LONGLONG_H
#define GCC_SZ32_LONGLONG_H

#define __sz32_split(high, low, value)		\
  do						\
    {						\
      UDItype __both = (value);	\
      (high) = (USItype) (__both >> 32);	\
      (low) = (USItype) __both;		\
    }						\
  while (0)

#define __sz32_carry(op, sh, sl, ah, al, bh, bl)			\
  __asm__ (op "\t%5, %1\n\t" op "c\t%3, %0"				\
	   : "=r" (sh), "=&r" (sl)					\
	   : "0" ((USItype) (ah)), "r" ((USItype) (bh)),	\
	     "1" ((USItype) (al)), "r" ((USItype) (bl)))
#define add_ssaaaa(sh, sl, ah, al, bh, bl) \
  __sz32_carry ("add", sh, sl, ah, al, bh, bl)
#define sub_ddmmss(sh, sl, ah, al, bh, bl) \
  __sz32_carry ("sub", sh, sl, ah, al, bh, bl)

#define count_leading_zeros(count, x) ((count) = __builtin_clz (x))
#define COUNT_LEADING_ZEROS_0 32

#ifdef __sz32_mul__
#define __umulsidi3(a, b) \
  ((UDItype) (USItype) (a) * (USItype) (b))
#define umul_ppmm(high, low, a, b) __sz32_split (high, low, __umulsidi3 (a, b))
#endif

#endif
