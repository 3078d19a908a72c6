#!/usr/bin/env bash
# Usage, in the tree: pack-sources.sh LANGUAGES PREFIX. Installs sz32-elf-libraries with all that it
# needs to build the target libraries again, under the paths that those files have in the tree.
set -euo pipefail

here=$(dirname "$0") shared=$2/share/sz32

wanted=(
    'inputs/sw/(crt0|libsys|toolchain/builder)/.*'
    'newlib/src/([^/]*|(config|newlib)/.*)'
    'gcc/src/([^/]*|(config|include|libgcc|gcc/config/sz32)/.*)'
    'gcc/src/gcc/(BASE-VER|DATESTAMP|(config/)?[^/]*\.(h|def))'
    'gcc/obj/gcc/(libgcc\.mvars|(auto-host|insn-constants|insn-modes|options|tconfig|tm)\.h)'
)
[[ $1 != *c++* ]] || wanted+=('gcc/src/(libstdc\+\+-v3|libiberty|libbacktrace)/.*')
[[ $1 != *fortran* ]] || wanted+=('gcc/src/((libgfortran|libbacktrace)/.*|gcc/fortran/libgfortran\.h)')

# Bulk that no build for sz32 reads. Configuring still wants a few files from doc and testsuite, and
# finds newlib by the folders of other machines, which are therefore kept, but empty.
unwanted=(
    '(gcc|newlib)/src/(NEWS|MD5SUMS|Makefile\.in|configure)'
    '.*/(ChangeLog[^/]*|libgcc/config/libbid|libstdc\+\+-v3/config/abi/post)'
    '.*/libstdc\+\+-v3/(doc/(doxygen|html|xml)|testsuite/[^/]*/.*)'
)

any_of() {
    local IFS='|'
    echo "$*"
}

mkdir -p "$shared"
find inputs {gcc,newlib}/src gcc/obj/gcc -regextype egrep \
    -regex "$(any_of "${unwanted[@]}")" -prune -o \
    -type d -regex 'newlib/src/newlib/lib[cm]/(machine|sys)/[^/]*' ! -name sz32 -prune -print0 -o \
    ! -type d -regex "$(any_of "${wanted[@]}")" -print0 | sort -z |
    tar -c --no-recursion --null -T - --mtime=2020-01-01Z --owner=0 --group=0 --numeric-owner |
    gzip --fast --no-name >"$shared/sources.tar.gz"
install -m 644 "$here/common.sh" "$shared"
install -D "$here/libraries.sh" "$2/bin/sz32-elf-libraries"
