/* Option defaults that the sz32 driver and compilers share.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "config.h"
#include "system.h"
#include "coretypes.h"
#include "tm.h"
#include "common/common-target.h"
#include "common/common-target-def.h"

static const struct default_options sz32_option_optimization_table[] =
{
  { OPT_LEVELS_1_PLUS, OPT_fsection_anchors, NULL, 1 },
  { OPT_LEVELS_2_PLUS, OPT_free, NULL, 1 },
  /* Scheduling before allocation costs more in spills than it saves.  */
  { OPT_LEVELS_ALL, OPT_fschedule_insns, NULL, 0 },
  { OPT_LEVELS_NONE, 0, NULL, 0 }
};

#undef TARGET_OPTION_OPTIMIZATION_TABLE
#define TARGET_OPTION_OPTIMIZATION_TABLE sz32_option_optimization_table
#undef TARGET_DEFAULT_TARGET_FLAGS
#define TARGET_DEFAULT_TARGET_FLAGS (MASK_MUL | MASK_DIV)

struct gcc_targetm_common targetm_common = TARGETM_COMMON_INITIALIZER;
