/* Where data goes on sz32: small data, and alignment.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#define IN_TARGET_CODE 1

#include "config.h"
#include "system.h"
#include "coretypes.h"
#include "config/sz32/sz32-internal.h"
#include "varasm.h"
#include "cgraph.h"
#include "stringpool.h"
#include "attribs.h"
#include "targhooks.h"

/* Whether an attribute decides where the variable DECL lies.  */

static bool
sz32_placed_by_user_p (const_tree decl)
{
  varpool_node *node = varpool_node::get (decl);
  return ((node && (node->alias
		    || (node->get_section () && !node->implicit_section)))
	  || lookup_attribute ("noinit", DECL_ATTRIBUTES (decl))
	  || lookup_attribute ("persistent", DECL_ATTRIBUTES (decl)));
}

/* Implement TARGET_IN_SMALL_DATA_P.  Only a variable that is sure to be
   defined here counts: another file may define an external one anywhere.  */

bool
sz32_in_small_data_p (const_tree decl)
{
  return (VAR_P (decl)
	  && TREE_STATIC (decl)
	  && !DECL_EXTERNAL (decl)
	  && !DECL_COMMON (decl)
	  && !DECL_WEAK (decl)
	  && !DECL_ONE_ONLY (decl)
	  && !DECL_THREAD_LOCAL_P (decl)
	  && !TREE_READONLY (decl)
	  && !sz32_placed_by_user_p (decl)
	  && tree_fits_shwi_p (DECL_SIZE_UNIT (decl))
	  && tree_to_shwi (DECL_SIZE_UNIT (decl)) > 0
	  && tree_to_shwi (DECL_SIZE_UNIT (decl)) <= g_switch_value);
}

/* Implement TARGET_ENCODE_SECTION_INFO.  */

void
sz32_encode_section_info (tree decl, rtx rtl, int first)
{
  default_encode_section_info (decl, rtl, first);
  if (VAR_P (decl) && MEM_P (rtl) && SYMBOL_REF_P (XEXP (rtl, 0))
      && sz32_in_small_data_p (decl))
    SYMBOL_REF_FLAGS (XEXP (rtl, 0)) |= SYMBOL_FLAG_SMALL_DATA;
}

/* Implement ASM_OUTPUT_ALIGNED_DECL_LOCAL.  */

void
sz32_output_local (FILE *file, tree decl, const char *name,
		   unsigned HOST_WIDE_INT size, unsigned int alignment)
{
  if (!decl || !sz32_in_small_data_p (decl))
    {
      ASM_OUTPUT_ALIGNED_LOCAL (file, name, size, alignment);
      return;
    }

  switch_to_section (get_named_section (NULL_TREE, ".sbss", 0));
  ASM_OUTPUT_ALIGN (file, floor_log2 (alignment / BITS_PER_UNIT));
  ASM_DECLARE_OBJECT_NAME (file, name, decl);
  ASM_OUTPUT_SKIP (file, size);
}

/* Implement TARGET_CONSTANT_ALIGNMENT.  Strings on a word copy faster.  */

HOST_WIDE_INT
sz32_constant_alignment (const_tree constant, HOST_WIDE_INT alignment)
{
  return (optimize_size ? alignment
	  : constant_alignment_word_strings (constant, alignment));
}
