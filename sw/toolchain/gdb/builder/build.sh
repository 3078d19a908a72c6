#!/usr/bin/env bash
# Usage: build.sh JOBS. Prints the prefix of the GDB that this checkout describes, building it first
# unless the cache has it. GDB has a tree, a lock and a hash of its own, and needs no toolchain.
set -euo pipefail
shopt -s inherit_errexit nullglob
export LC_ALL=C
cd "$(dirname "$0")/../../../.."
# shellcheck source=sw/toolchain/builder/provide.sh
source sw/toolchain/builder/provide.sh

readonly inputs=(sw/toolchain/{builder,gdb} sw/toolchain/binutils/{patches,overlay/{bfd,include,opcodes}}
    hw/isa/{table.def,isa.h,isa.c,disassemble.c})

jobs=$1
cache=$(cache_folder)/gdb
tree=$cache/tree

# Usage: run_make NAME=VALUE...
run_make() {
    say "building GDB with $jobs jobs, which is done once; the logs are in $tree/logs"
    in_tree "$@" make -j "$jobs" -f inputs/sw/toolchain/gdb/builder/tree.mk
}

gather() {
    install -D "$tree/gdb/obj/gdb/gdb" "$cache/unpublished/bin/sz32-elf-gdb"
}

provide '' gdb
