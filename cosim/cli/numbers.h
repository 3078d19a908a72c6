/* Moved to base. */
#include "base/numbers.h"
