# Parameters of the sz32 linker emulation.
# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=sh disable=SC2034,SC2154 # genscripts.sh sources this file.

ARCH=sz32
OUTPUT_FORMAT=elf32-sz32
SCRIPT_NAME=sz32
TEMPLATE_NAME=elf
EXTRA_EM_FILE=sz32elf
EMBEDDED=yes
MAXPAGESIZE=1
TEXT_START_ADDR=$(sed -n 's/^#define ISA_RESET_PC .*(\(.*\))$/\1/p' "${srcdir}/../include/sz32/isa.h")
