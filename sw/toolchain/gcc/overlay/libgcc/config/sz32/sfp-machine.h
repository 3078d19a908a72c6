/* Parameters of soft floating point on sz32: round to nearest, no
   exception flags, and one quiet NaN.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1  */

#define _FP_W_TYPE_SIZE 32
#define _FP_W_TYPE unsigned int
#define _FP_WS_TYPE int
#define _FP_I_TYPE int

#define _FP_MUL_MEAT_S(R, X, Y) \
  _FP_MUL_MEAT_1_wide (_FP_WFRACBITS_S, R, X, Y, umul_ppmm)
#define _FP_MUL_MEAT_D(R, X, Y) \
  _FP_MUL_MEAT_2_wide (_FP_WFRACBITS_D, R, X, Y, umul_ppmm)
#define _FP_DIV_MEAT_S(R, X, Y) _FP_DIV_MEAT_1_udiv_norm (S, R, X, Y)
#define _FP_DIV_MEAT_D(R, X, Y) _FP_DIV_MEAT_2_udiv (D, R, X, Y)

/* The partial products of a double are summed with this.  */
#define __FP_FRAC_ADD_3(r2, r1, r0, x2, x1, x0, y2, y1, y0)		\
  __asm__ ("add\t%8, %2\n\taddc\t%7, %1\n\taddc\t%6, %0"		\
	   : "=r" (r2), "=&r" (r1), "=&r" (r0)				\
	   : "0" ((USItype) (x2)), "1" ((USItype) (x1)), "2" ((USItype) (x0)), \
	     "r" ((USItype) (y2)), "r" ((USItype) (y1)), "r" ((USItype) (y0)))

#define _FP_NANFRAC_S _FP_QNANBIT_S
#define _FP_NANFRAC_D _FP_QNANBIT_D, 0
#define _FP_NANSIGN_S 0
#define _FP_NANSIGN_D 0
#define _FP_KEEPNANFRACP 0
#define _FP_QNANNEGATEDP 0
#define _FP_TININESS_AFTER_ROUNDING 1

#define _FP_CHOOSENAN(fs, wc, R, X, Y, OP)		\
  do							\
    {							\
      R##_s = _FP_NANSIGN_##fs;				\
      _FP_FRAC_SET_##wc (R, _FP_NANFRAC_##fs);		\
      R##_c = FP_CLS_NAN;				\
    }							\
  while (0)

typedef int __gcc_CMPtype __attribute__ ((mode (__libgcc_cmp_return__)));
#define CMPtype __gcc_CMPtype

#define __LITTLE_ENDIAN 1234
#define __BIG_ENDIAN 4321
#define __BYTE_ORDER __BIG_ENDIAN

#define strong_alias(name, alias) strong_alias_1 (name, alias)
#define strong_alias_1(name, other) \
  extern __typeof (name) other __attribute__ ((alias (#name)));
