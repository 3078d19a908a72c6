#!/usr/bin/env bash
# Linked as build/bin/sz32-elf-gdb. Runs the GDB that this checkout describes, which it builds first
# if the cache lacks it. Standard input and output are GDB's alone: an editor may be talking to it.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
"$here/../../../setup/packages.sh" gdb </dev/null >&2
prefix=$("$here/build.sh" "$(nproc)" </dev/null)
exec "$prefix/bin/sz32-elf-gdb" "$@"
