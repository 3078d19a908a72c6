/* Types of the sz32 options.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GCC_SZ32_OPTS_H
#define GCC_SZ32_OPTS_H

/* In the order of the "tune" attribute.  */
enum sz32_cpu_type
{
  SZ32_CPU_MINI,
  SZ32_CPU_CLASSIC,
  SZ32_CPU_SWIFT
};

#endif
