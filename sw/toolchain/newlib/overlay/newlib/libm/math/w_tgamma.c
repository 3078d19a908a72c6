/* tgamma, in place of newlib's, whose exp (lgamma (x)) is wrong by hundreds of last places.
   That formula is good near 1, and gamma (x + 1) = x * gamma (x) leads there from any x.  */

#include <errno.h>
#include "fdlibm.h"

/* Past this on either side, the result overflows or underflows.  */
#define FAR 200

double
tgamma (double x)
{
  double result, factors = 1;
  int sign, scale = 0;

  if (isnan (x) || x == INFINITY)
    return x + x;
  if (x < 0 && floor (x) == x)
    {
      errno = EDOM;
      return NAN;
    }
  if (x > FAR)
    x = FAR;
  if (x < -FAR)
    x = fmod (x, 2) - FAR;

  /* The factors' exponent is kept apart, since their product may overflow.  */
  int dividing = x < 1;
  while (dividing ? x < 1 : x >= 2)
    {
      int own, carried;
      factors = frexp (factors * frexp (dividing ? x++ : --x, &own), &carried);
      scale += own + carried;
    }
  result = exp (__ieee754_lgamma_r (x, &sign));
  result = dividing ? scalbn (result / factors, -scale) : scalbn (result * factors, scale);
  if (isinf (result) || result == 0)
    errno = ERANGE;
  return result;
}
