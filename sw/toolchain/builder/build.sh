#!/usr/bin/env bash
# Usage: build.sh LANGUAGES JOBS [checking]. Prints the prefix of the toolchain that this checkout
# describes, building it first unless the cache has it.
#
# The cache holds an incremental tree, which tree.mk drives, another for checking builds, and finished
# toolchains named by a hash of their inputs. Those appear by rename, and never change.
set -euo pipefail
shopt -s inherit_errexit nullglob
export LC_ALL=C
cd "$(dirname "$0")/../../.."
# shellcheck source=sw/toolchain/builder/common.sh
source sw/toolchain/builder/common.sh

readonly inputs=(sw/toolchain/{builder,binutils,gcc,newlib} sw/{crt0,libsys}
    hw/isa/{table.def,isa.h,isa.c,disassemble.c})
readonly editor_files=('.*' '*~' '#*#')
readonly toolchains_kept=6

languages=$(tr , '\n' <<<"c,lto,$1" | sed '/^$/d' | sort -u | paste -sd ,)
jobs=$2 checking=${3:-}
parts=(binutils gcc libgcc newlib runtime)
for name in ${languages//,/ }; do
    case $name in
    c | lto) ;;
    c++) parts+=(libstdc++) ;;
    fortran) parts+=(libgfortran) ;;
    *) die "LANGUAGES takes c, c++ and fortran, not $name" ;;
    esac
done
cache=$(cache_folder)
tree=$cache/tree${checking:+-checking}

# Prints the hash of the inputs below the current folder, and of all else that the build depends on.
key() {
    local name ignored=()
    for name in "${editor_files[@]}"; do
        ignored+=(-name "$name" -prune -o)
    done
    {
        find -L "${inputs[@]}" "${ignored[@]}" -type f -print0 | sort -z | xargs -0 sha256sum
        echo "$languages $host $checking"
        stat -Lc '%n %s %Y' "${archives[@]}"
    } | sha256sum | cut -c 1-16
}

# Every child inherits the lock, so the orphans of a killed build hold it until they have ended.
lock() {
    exec 9>>"$cache/lock"
    flock --nonblock 9 && return
    say "waiting for another build in $tree"
    flock 9
}

# Removes $1 so that no part of it is ever found under its own name.
discard() {
    rm -rf "$cache/trash"
    [[ ! -e $1 ]] || mv -T "$1" "$cache/trash"
    rm -rf "$cache/trash"
}

discard_damaged_parts() {
    local marker name
    for marker in "$tree"/running/*; do
        name=${marker##*/}
        [[ ! -e $tree/${name%%.*} ]] || say "${name/.//} was cut short, so ${name%%.*} starts afresh"
        discard "$tree/${name%%.*}"
        rm "$marker"
    done
    discard "$tree/tmp"
    discard "$cache/unpublished"
}

# The build reads only this copy, so an edit made meanwhile cannot slip in under the wrong hash.
copy_inputs() {
    mkdir -p "$tree"/{inputs,logs,running,tmp}
    rsync --recursive --relative --copy-links --checksum --executability --delete \
        "${editor_files[@]/#/--exclude=}" "${inputs[@]}" "$tree/inputs"
}

# Reports the steps under way until its standard input is closed.
show_progress() {
    local period=30 steps
    [[ ! -t 2 ]] || period=10
    until read -rt "$period" || (($? == 1)); do
        steps=$(find "$tree/running" -type f -printf '%f\n' | sort | tr . / | paste -sd ' ')
        say "$(date -ud "@$SECONDS" +%M:%S), $(find "$tree" -name '*.o' -newer "$tree/started" \
            2>/dev/null | wc -l) files compiled, at $steps"
    done
}

# The environment is emptied, since GNU builds would take CFLAGS and much else from it. They yield
# to the simulator's build, whose result is wanted first.
run_make() {
    touch "$tree/started"
    nice env -i PATH="$PATH" LC_ALL=C TMPDIR="$tree/tmp" SZ32_LANGUAGES="$languages" \
        SZ32_CHECKING="$checking" SZ32_HOST="$host" SZ32_ARCHIVES="${archives[*]}" \
        make --no-print-directory -C "$tree" -f inputs/sw/toolchain/builder/tree.mk -j "$jobs" \
        3>&1 >&2 | show_progress
}

publish() {
    local part
    mkdir "$cache/unpublished"
    for part in "${parts[@]}"; do
        cp -r "$tree/$part/install/prefix/." "$cache/unpublished"
    done
    sync --file-system "$cache/unpublished"
    mv -T "$cache/unpublished" "$1"
}

prune() {
    local old
    find "$cache" -maxdepth 1 -regextype egrep -regex '.*/[0-9a-f]{16}' -printf '%T@ %p\n' |
        sort -rn | tail -n +$((toolchains_kept + 1)) | while read -r _ old; do
        discard "$old"
    done
}

host=$(g++ -dumpmachine)-$(g++ --version | head -n 1 | tr -c 'A-Za-z0-9.\n' -)
archives=()
for name in binutils gcc newlib; do
    archives+=("$(sw/toolchain/builder/archive.sh "$name")")
done

prefix=$cache/$(key)
if [[ ! -d $prefix ]]; then
    lock
    discard_damaged_parts
    copy_inputs
    prefix=$cache/$(cd "$tree/inputs" && key)
    if [[ ! -d $prefix ]]; then
        say "building with $jobs jobs; the logs are in $tree/logs"
        run_make
        publish "$prefix"
        say "installed in $prefix after $SECONDS s"
        prune
    fi
fi
# The folder's own time says when it was last used.
touch --no-create "$prefix"
echo "$prefix"
