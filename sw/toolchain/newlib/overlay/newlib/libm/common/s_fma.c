/* fma with a single rounding, in place of newlib's, which multiplies and then adds.  */

#include <math.h>
#include <stdint.h>

/* The number (high * 2^64 + low) * 2^exponent.  */
struct wide
{
  uint64_t high, low;
  int exponent;
};

/* The magnitude of X as a 53-bit integer; its exponent is added to *EXPONENT.  */
static uint64_t
significand_of (double x, int *exponent)
{
  int own;
  uint64_t bits = (uint64_t) ldexp (frexp (fabs (x), &own), 53);
  *exponent += own - 53;
  return bits;
}

/* The magnitude of X * Y, exactly, with its top at bit 124 or 125.  */
static struct wide
multiply (double x, double y)
{
  struct wide product = { 0, 0, -20 };
  uint64_t a = significand_of (x, &product.exponent) << 10;
  uint64_t b = significand_of (y, &product.exponent) << 10;
  uint64_t middle = (a >> 32) * (uint32_t) b + (b >> 32) * (uint32_t) a;
  uint64_t bottom = (uint64_t) (uint32_t) a * (uint32_t) b;

  product.low = bottom + (middle << 32);
  product.high = (a >> 32) * (b >> 32) + (middle >> 32) + (product.low < bottom);
  return product;
}

/* Shifts right until the exponent is at least EXPONENT.  The last bit remembers lost ones.  */
static void
raise_exponent (struct wide *w, int exponent)
{
  for (; w->exponent < exponent && (w->high != 0 || w->low > 1); w->exponent++)
    {
      w->low = w->high << 63 | w->low >> 1 | (w->low & 1);
      w->high >>= 1;
    }
  if (w->exponent < exponent)
    w->exponent = exponent;
}

static void
negate (struct wide *w)
{
  w->low = -w->low;
  w->high = -w->high - (w->low != 0);
}

/* The double nearest to W, which is not zero.  */
static double
round_wide (struct wide w)
{
  int width = w.high ? 128 - __builtin_clzll (w.high) : 64 - __builtin_clzll (w.low);
  int last = w.exponent + width - 53;

  /* Keep two bits below the result's last: the half, and whether there is more.  */
  if (last < -1074)
    last = -1074;
  raise_exponent (&w, last - 2);
  w.low <<= w.exponent - (last - 2);
  return ldexp ((double) ((w.low + 1 + (w.low >> 2 & 1)) >> 2), last);
}

double
fma (double x, double y, double z)
{
  if (!isfinite (x) || !isfinite (y) || x == 0 || y == 0)
    return x * y + z;
  if (!isfinite (z))
    return z + z;
  if (z == 0)
    return x * y;

  struct wide sum = multiply (x, y), addend = multiply (z, 1);
  int negative = (x < 0) != (y < 0);

  raise_exponent (&sum, addend.exponent);
  raise_exponent (&addend, sum.exponent);
  if (negative != (z < 0))
    negate (&addend);
  sum.low += addend.low;
  sum.high += addend.high + (sum.low < addend.low);
  if (sum.high >> 63)
    {
      negate (&sum);
      negative = !negative;
    }
  if (sum.high == 0 && sum.low == 0)
    return 0;
  return negative ? -round_wide (sum) : round_wide (sum);
}
