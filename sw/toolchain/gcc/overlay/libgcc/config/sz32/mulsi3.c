/* Multiplication for an sz32 core that has no multiplier.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1  */

unsigned int __mulsi3 (unsigned int, unsigned int);

unsigned int
__mulsi3 (unsigned int a, unsigned int b)
{
  unsigned int product = 0;
  for (; b != 0; b >>= 1, a <<= 1)
    if (b & 1)
      product += a;
  return product;
}
