/* The atomic operations that GCC leaves to a library.  An sz32 system has one
   core, so only an interrupt can come between a load and a store.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1  */

#include <stdbool.h>
#include <stddef.h>

/* A program that can take interrupts links these.  */
extern unsigned int sz32_interrupts_off (void) __attribute__ ((weak));
extern void sz32_interrupts_restore (unsigned int) __attribute__ ((weak));

static inline void
restore (const unsigned int *status)
{
  if (sz32_interrupts_off)
    sz32_interrupts_restore (*status);
}

/* Keeps interrupts off until the end of the block.  */
#define UNINTERRUPTED					\
  unsigned int status __attribute__ ((cleanup (restore)))	\
    = sz32_interrupts_off ? sz32_interrupts_off () : 0

/* These names belong to built-in functions, so each is defined under another
   and given its own in assembly.  */
#define DEFINE(result, name, parameters)		\
  result sz32##name parameters __asm__ (#name);		\
  result sz32##name parameters

#define UPDATE(name, parameters, type, expression, result)	\
  DEFINE (type, name, parameters)				\
  {								\
    UNINTERRUPTED;						\
    type old = *object;						\
    type new = (expression);					\
    *object = new;						\
    return result;						\
  }

#define ATOMIC(type) (volatile type *object, type value, int order)
#define SYNC(type) (volatile type *object, type value)

#define OPERATION(size, type, op, expression)				     \
  UPDATE (__atomic_fetch_##op##_##size, ATOMIC (type), type, expression, old) \
  UPDATE (__atomic_##op##_fetch_##size, ATOMIC (type), type, expression, new) \
  UPDATE (__sync_fetch_and_##op##_##size, SYNC (type), type, expression, old) \
  UPDATE (__sync_##op##_and_fetch_##size, SYNC (type), type, expression, new)

#define SIZE(size, type)						\
  OPERATION (size, type, add, old + value)				\
  OPERATION (size, type, sub, old - value)				\
  OPERATION (size, type, and, old & value)				\
  OPERATION (size, type, or, old | value)				\
  OPERATION (size, type, xor, old ^ value)				\
  OPERATION (size, type, nand, ~(old & value))				\
  UPDATE (__atomic_exchange_##size, ATOMIC (type), type, value, old)	\
  UPDATE (__sync_lock_test_and_set_##size, SYNC (type), type, value, old) \
									\
  DEFINE (type, __atomic_load_##size, (const volatile type *object,	\
				       int order))			\
  {									\
    UNINTERRUPTED;							\
    return *object;							\
  }									\
									\
  DEFINE (void, __atomic_store_##size, ATOMIC (type))			\
  {									\
    UNINTERRUPTED;							\
    *object = value;							\
  }									\
									\
  DEFINE (type, __sync_val_compare_and_swap_##size,			\
	  (volatile type *object, type expected, type value))		\
  {									\
    UNINTERRUPTED;							\
    type old = *object;							\
    if (old == expected)						\
      *object = value;							\
    return old;								\
  }									\
									\
  DEFINE (bool, __sync_bool_compare_and_swap_##size,			\
	  (volatile type *object, type expected, type value))		\
  {									\
    return (sz32__sync_val_compare_and_swap_##size (object, expected, value) \
	    == expected);						\
  }									\
									\
  DEFINE (bool, __atomic_compare_exchange_##size,			\
	  (volatile type *object, type *expected, type value,		\
	   int success, int failure))					\
  {									\
    type wanted = *expected;						\
    type old = sz32__sync_val_compare_and_swap_##size (object, wanted, value); \
    if (old != wanted)							\
      *expected = old;							\
    return old == wanted;						\
  }

/* With one core, every memory order is the same.  */
#pragma GCC diagnostic ignored "-Wunused-parameter"

SIZE (1, __UINT8_TYPE__)
SIZE (2, __UINT16_TYPE__)
SIZE (4, __UINT32_TYPE__)
SIZE (8, __UINT64_TYPE__)

/* Objects of any other size.  */

DEFINE (void, __atomic_load,
	(size_t size, const void *object, void *result, int order))
{
  UNINTERRUPTED;
  __builtin_memmove (result, object, size);
}

DEFINE (void, __atomic_store,
	(size_t size, void *object, const void *value, int order))
{
  UNINTERRUPTED;
  __builtin_memmove (object, value, size);
}

/* VALUE and RESULT may be one place.  */

DEFINE (void, __atomic_exchange,
	(size_t size, char *object, const char *value, char *result, int order))
{
  UNINTERRUPTED;
  for (size_t i = 0; i < size; i++)
    {
      char old = object[i];
      object[i] = value[i];
      result[i] = old;
    }
}

DEFINE (bool, __atomic_compare_exchange,
	(size_t size, void *object, void *expected, const void *value,
	 int success, int failure))
{
  UNINTERRUPTED;
  bool equal = __builtin_memcmp (object, expected, size) == 0;
  __builtin_memmove (equal ? object : expected, equal ? value : object, size);
  return equal;
}

DEFINE (bool, __atomic_is_lock_free, (size_t size, const volatile void *object))
{
  return true;
}

/* C11 has these as functions too, beside their macros.  */

DEFINE (void, atomic_thread_fence, (int order))
{
}

DEFINE (void, atomic_signal_fence, (int order))
{
}

#define FLAG(suffix, ...)						\
  DEFINE (bool, atomic_flag_test_and_set##suffix, (__VA_ARGS__))	\
  {									\
    return sz32__sync_lock_test_and_set_1 (flag, 1);			\
  }									\
									\
  DEFINE (void, atomic_flag_clear##suffix, (__VA_ARGS__))		\
  {									\
    *flag = 0;								\
  }

FLAG (, volatile __UINT8_TYPE__ *flag)
FLAG (_explicit, volatile __UINT8_TYPE__ *flag, int order)
