#!/usr/bin/env bash
# Usage: pages.sh BIN FOLDER. Writes a manual page for each command in BIN, from its --help.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C ARGP_HELP_FMT=no-dup-args-note

here=$(dirname "$0") bin=$1 folder=$2
version=$("$bin/sz32" --version)

# Usage: page NAME SUMMARY SEE-ALSO VERBATIM <HELP
page() {
    awk -v name="$1" -v summary="$2" -v others="$3" -v verbatim="$4" -v version="${version#* }" \
        -f "$here/page.awk" | gzip --best --no-name >"$folder/$1.1.gz"
}

# Prints the help of a command in BIN. GCC's wrappers give the path of the tool that they run.
help_of() {
    PATH=$bin:$PATH "$@" --help | sed -E "s,^(Usage: | *)/.*/(ar|nm|ranlib)\b,\1$1,"
}

mkdir -p "$folder"
others=
while read -r command summary; do
    help_of sz32 "$command" | page "sz32-$command" "${summary,}" 'sz32(1)' 0
    others+="sz32-$command(1), "
done < <(help_of sz32 | sed -n '/^Commands:/,/^$/s/^  //p')
summary=$(help_of sz32 | sed -n '2s/\.$//p')
help_of sz32 | page sz32 "${summary,}" "${others}sz32-elf-gcc(1)" 0

for tool in "$bin"/sz32-elf-*; do
    tool=${tool##*/}
    help_of "$tool" | page "$tool" "${tool#sz32-elf-} of the sz32 toolchain" 'sz32(1)' 1
done
