#!/usr/bin/env bash
# Usage, from the root: source.sh NAME FOLDER. Writes FOLDER/NAME.tar: the source that the GPL and
# the LGPL ask for. That is not the whole checkout, which has the labs' solutions.
set -euo pipefail
shopt -s inherit_errexit

work=$(mktemp -d "$2/.work-XXXXXX")
trap 'rm -rf "$work"' EXIT
top=$work/$1

mkdir -p "$top/upstream"
cp -r --parents Makefile LICENSE hw/isa sw/{crt0,libsys,setup,toolchain} "$top"
cp "$(dirname "$0")/files/source.md" "$top/README.md"
while read -r name _; do
    archive=$(sw/toolchain/builder/archive.sh "$name")
    ln -s "$archive" "$top/upstream"
done < <(grep '^[a-z]' sw/toolchain/builder/sources.txt)
ln -s "$(verilator --getenv VERILATOR_ROOT)/include" "$top/upstream/verilator-runtime"
tar -cf "$work/source.tar" -C "$work" --dereference --sort=name --owner=0 --group=0 "$1"
mv "$work/source.tar" "$2/$1.tar"
echo "$2/$1.tar"
