#!/usr/bin/env bash
# Installed as sz32-elf-libraries, which the linker runs; see usage below. It builds from the
# toolchain's own copy of the sources, by the rules that built the default libraries, so the
# toolchain's key covers all its inputs.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
prefix=$(realpath "$0")
prefix=${prefix%/bin/*}
shared=$prefix/share/sz32
# shellcheck source=sw/toolchain/builder/common.sh
source "$shared/common.sh"

readonly entries_kept=18

usage() {
    cat <<'END'
Usage: sz32-elf-libraries no-mul|no-div|no-mul-no-div [LIBRARY]
Prints the paths of the libraries for a core with no multiplier, no divider or neither, or the path
of the one named. Those that are neither in the toolchain's lib/sz32/VARIANT nor in the cache are
built first. The linker runs this when it needs one.

Example: sz32-elf-libraries no-mul libc.a
END
}

# Usage: copy_parts FOLDER PART..., from the toolchain. A copy has a path that GNU builds can bear.
copy_parts() {
    local part
    mkdir -p "$1"
    for part in "${@:2}"; do
        sed -n "s/^$part //p" "$shared/contents"
    done | (cd "$prefix" && xargs -d '\n' cp -a --parents -t "$1")
}

# The libraries of C++ and Fortran are configured by linking with those for C, which are in $1.
stage_c_toolchain() {
    local stage=$tree/stage/prefix
    copy_parts "$stage" binutils gcc libgcc newlib runtime sources
    cp "$shared/contents" "$stage/share/sz32"
    install -D -m 644 -t "$stage/lib/sz32/$variant" "$1"/*.a
}

# Usage: build ENTRY C-LIBRARIES PART... tree.mk is told that the steps before those parts are done.
build() {
    local part parts=("${@:3}")
    local finished=({tools,stage}/contents.note {gcc,newlib}/{archive.note,port.note,ported})
    discard "$tree"
    discard "$cache/unpublished"
    mkdir -p "$tree"/{tools,stage,{gcc,newlib}/port} "$cache/unpublished"
    tar -xzf "$shared/sources.tar.gz" -C "$tree" --no-same-owner
    (cd "$tree" && touch "${finished[@]}")
    copy_parts "$tree/tools/prefix" binutils gcc
    [[ -z $2 ]] || stage_c_toolchain "$2"
    in_tree SZ32_VARIANT="$flags" make -j "$(nproc)" -f inputs/sw/toolchain/builder/tree.mk \
        "${finished[@]/#/--old-file=}" "${parts[@]/%//installed}"
    for part in "${parts[@]}"; do
        find "$tree/$part/install/prefix" -name '*.a' -exec cp -t "$cache/unpublished" {} +
    done
    publish "$1" "$entries_kept"
    discard "$tree"
}

# Usage: locate PART LIBRARY. Prints its path.
locate() {
    local path=$prefix/lib/sz32/$variant/$2 group=$1 parts=("$1") c_library=
    if [[ ! -f $path ]]; then
        [[ $1 == libstdc++ || $1 == libgfortran ]] || group=C parts=(libgcc newlib runtime)
        cache=$(cache_folder)/libraries
        tree=$cache/tree
        path=$cache/$(<"$shared/key")-$variant-$group/$2
        if [[ ! -d ${path%/*} ]]; then
            [[ $group == C ]] || c_library=$(locate libgcc libgcc.a)
            mkdir -p "$cache"
            lock
            if [[ ! -d ${path%/*} ]]; then
                say "building the $group libraries for $flags, which is done once"
                build "${path%/*}" "${c_library%/*}" "${parts[@]}"
                say "installed in ${path%/*} after $SECONDS s"
            fi
            exec 9>&-
        fi
        # The folder's own time says when it was last used.
        touch --no-create "${path%/*}"
    fi
    echo "$path"
}

# `sz32 run` holds the linker's messages back until it ends, and gives this for progress.
[[ -z ${SZ32_PROGRESS_FD:-} ]] || exec 2>&"$SZ32_PROGRESS_FD"

variant=${1:-}
case $#:$variant in
1:--help) usage && exit ;;
[12]:no-mul | [12]:no-div) flags=-m$variant ;;
[12]:no-mul-no-div) flags='-mno-mul -mno-div' ;;
*) usage >&2 && exit 2 ;;
esac

mapfile -t libraries < <(grep '\.a$' "$shared/contents" | grep -vE '^(binutils|gcc) ')
for line in "${libraries[@]}"; do
    [[ ${line##*/} != "${2:-${line##*/}}" ]] || locate "${line%% *}" "${line##*/}"
done
