#!/usr/bin/env bash
# Usage, from the root: notices.sh VERSION TREE. Writes the copyright file and the licences that it
# names. Others' notices are taken from the sources that the build used.
set -euo pipefail
shopt -s inherit_errexit

folder=$2/share/sz32/licenses
verilator=$(verilator --getenv VERILATOR_ROOT)/include
xxhash=$(gcc -M -x c - <<<'#include <xxhash.h>' | grep -oE '[^ ]*/xxhash\.h')

# Usage: extract ARCHIVE FILE
extract() {
    local archive
    archive=$(sw/toolchain/builder/archive.sh "$1")
    tar -xOf "$archive" --wildcards --no-wildcards-match-slash --occurrence=1 "*/$2"
}

mkdir -p "$folder" "$2/share/doc/sz32"
sed "s/@VERSION@/$1/" "$(dirname "$0")/files/copyright" >"$2/share/doc/sz32/copyright"
cp LICENSE "$folder/Apache-2.0.txt"
cp sw/toolchain/licenses/*.txt "$folder"
extract binutils COPYING3.LIB >"$folder/LGPL-3.0.txt"
extract newlib COPYING.NEWLIB >"$folder/newlib.txt"
for file in "$verilator"/gtkwave/{fstapi.c,wavealloca.h,lz4.c,fastlz.c} "$xxhash"; do
    echo "==== ${file##*/}"
    sed '\,\*/,q' "$file"
done >"$folder/libraries.txt"
