#!/usr/bin/env bash
# Usage: link.sh PREFIX BUILD STAMP. Links the toolchain in PREFIX into BUILD. STAMP is rewritten
# only when the toolchain differs, so that the programs that depend on it are then built again.
set -euo pipefail
shopt -s nullglob

prefix=$1 build=$2 stamp=$3
tools=("$prefix"/bin/sz32-elf-*)
if [[ ! -x $prefix/bin/sz32-elf-gcc ]]; then
    echo "$prefix is no sz32 toolchain: it has no bin/sz32-elf-gcc" >&2
    exit 1
fi

identity=$(find "$prefix" -type f -printf '%p %s %T@\n' | sort | sha256sum)
[[ ! -f $stamp || $(<"$stamp") != "$identity" || ! -L $build/toolchain ]] || exit 0

mkdir -p "$build/bin"
rm -f "$stamp" "$build"/bin/sz32-elf-*
ln -sfn "$prefix" "$build/toolchain"
for tool in "${tools[@]##*/}"; do
    ln -s "../toolchain/bin/$tool" "$build/bin"
done
echo "$identity" >"$stamp"
