/* Functions of the sz32 port that GCC's macros and patterns call.
   Copyright (C) 2027 The sz32 authors.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef GCC_SZ32_PROTOS_H
#define GCC_SZ32_PROTOS_H

/* sz32-frame.cc  */
extern HOST_WIDE_INT sz32_initial_elimination_offset (int, int);
extern rtx sz32_eh_return_handler (void);
extern void sz32_expand_prologue (void);
extern void sz32_expand_epilogue (bool);

/* sz32-address.cc  */
extern bool sz32_offset_address_p (rtx);

/* sz32-expand.cc  */
extern bool sz32_mask_p (HOST_WIDE_INT);
extern HOST_WIDE_INT sz32_shifted_mask (rtx, rtx);
extern void sz32_expand_move (rtx *);
extern void sz32_split_double_move (rtx *);
extern void sz32_expand_misaligned_move (rtx *);
extern rtx sz32_call_target (rtx);
extern void sz32_expand_double_word (rtx *, bool);
extern void sz32_expand_widening_multiply (rtx *, bool);
extern bool sz32_expand_block_move (rtx *);
#ifdef RTX_CODE
extern rtx sz32_expand_compare (rtx_code, rtx, rtx);
#endif

/* sz32-list.cc  */
extern bool sz32_list_p (rtx, bool);
extern bool sz32_stack_list_p (rtx, bool, bool);
extern const char *sz32_output_list (rtx);
extern const char *sz32_output_stack_list (const char *, rtx);
extern const char *sz32_output_block_move (rtx *);

/* sz32-output.cc  */
extern const char *sz32_output_branch (rtx *);
extern const char *sz32_output_rotm (rtx, rtx, int, HOST_WIDE_INT);

/* sz32-sections.cc  */
extern void sz32_output_local (FILE *, tree, const char *,
			       unsigned HOST_WIDE_INT, unsigned int);

/* sz32-merge.cc  */
class rtl_opt_pass;
namespace gcc { class context; }
extern rtl_opt_pass *make_pass_sz32_merge (gcc::context *);

#endif
