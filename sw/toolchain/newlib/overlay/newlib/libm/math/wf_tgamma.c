/* tgammaf, in place of newlib's: see w_tgamma.c.  */

#include <errno.h>
#include <math.h>

float
tgammaf (float x)
{
  float result = (float) tgamma (x);

  if (isfinite (x) && (isinf (result) || result == 0))
    errno = ERANGE;
  return result;
}
