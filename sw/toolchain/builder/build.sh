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
parts=(binutils gcc libgcc newlib runtime sources)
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
    mkdir -p "$tree/inputs"
    rsync --recursive --relative --copy-links --checksum --executability --delete \
        "${editor_files[@]/#/--exclude=}" "${inputs[@]}" "$tree/inputs"
}

# The build yields to the simulator's, whose result is wanted first.
run_make() {
    in_tree SZ32_LANGUAGES="$languages" SZ32_CHECKING="$checking" SZ32_HOST="$host" \
        SZ32_ARCHIVES="${archives[*]}" nice make -j "$jobs"
}

# Usage: gather KEY. sz32-elf-libraries reads the key, and which part each file came from.
gather() {
    local part shared=$cache/unpublished/share/sz32
    mkdir -p "$shared"
    echo "$1" >"$shared/key"
    for part in "${parts[@]}"; do
        cp -r "$tree/$part/install/prefix/." "$cache/unpublished"
        find "$tree/$part/install/prefix" ! -type d -printf "$part %P\n"
    done | sort >"$shared/contents"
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
        gather "${prefix##*/}"
        publish "$prefix" "$toolchains_kept"
        say "installed in $prefix after $SECONDS s"
    fi
fi
# The folder's own time says when it was last used.
touch --no-create "$prefix"
echo "$prefix"
