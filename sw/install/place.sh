#!/usr/bin/env bash
# Usage: place.sh install ROOT TREE, or place.sh uninstall ROOT. Copies a staged tree into ROOT, or
# takes it out again.
#
# A manifest lists the folders that were made, and each file with its hash. A file is replaced or
# removed only while it is as the manifest has it. The manifest is written first and files appear by
# rename, so either command can follow one that was cut short.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
umask 022

readonly heading='sz32 manifest 1' home=lib/sz32

die() {
    printf '%s\n' "$@" >&2
    exit 1
}

# Prints "WHAT<tab>PATH" for each of the paths on standard input that exists in the folder $1.
survey() {
    local path plain=()
    while IFS= read -r path; do
        if [[ -L $1/$path ]]; then
            printf 'link to %s\t%s\n' "$(readlink "$1/$path")" "$path"
        elif [[ -f $1/$path ]]; then
            plain+=("$path")
        elif [[ -e $1/$path ]]; then
            printf 'other\t%s\n' "$path"
        fi
    done
    ((${#plain[@]} == 0)) || (cd "$1" && sha256sum -- "${plain[@]}") | sed 's/  /\t/'
}

# Both filter lines by the manifest as it was at the start.
listed() {
    grep -xFf <(echo "$old") || (($? == 1))
}

unlisted() {
    grep -vxFf <(echo "$old") || (($? == 1))
}

old_files() {
    sed -n '/^folder\t/d; s/^[^\t]*\t//p' <<<"$old"
}

old_folders() {
    sed -n 's/^folder\t//p' <<<"$old"
}

check_writable() {
    local folder=$root/$home
    until [[ -e $folder ]]; do
        folder=$(dirname "$folder")
    done
    [[ -w $folder ]] || die "Cannot write to $folder: use sudo, or name another PREFIX."
}

remove_old() {
    local path
    old_files | survey "$root" | listed | cut -f 2- | (cd "$root" && xargs -rd '\n' rm --)
    rm -f "$manifest.new"
    [[ $action == install ]] || rm "$manifest"
    old_folders | sort -r | while IFS= read -r path; do
        path=$root/${path#.}
        [[ ! -d $path || -L $path ]] || rmdir --ignore-fail-on-non-empty "$path"
    done
}

# Prints what stands where the tree has a file or a folder, and is not as it was installed.
obstacles() {
    local path
    survey "$root" <<<"$files" | unlisted | cut -f 2-
    while IFS= read -r path; do
        [[ -d $root/$path || ! (-e $root/$path || -L $root/$path) ]] || echo "$path"
    done <<<"$folders"
}

write_manifest() {
    local path made=()
    while IFS= read -r path; do
        [[ -d $root/$path ]] || made+=("$path")
    done <<<"$folders"
    mkdir -p "$root/$home"
    {
        echo "$heading"
        { old_folders && printf '%s\n' "${made[@]}"; } | sort -u | sed -n 's/./folder\t&/p'
        survey "$1" <<<"$files"
    } >"$manifest.new"
    mv "$manifest.new" "$manifest"
}

install_tree() {
    local found
    files=$(find "$1" ! -type d -printf '%P\n')
    folders=$(echo . && find "$1" -mindepth 1 -type d -printf '%P\n')
    found=$(obstacles)
    [[ -z $found ]] || die "Nothing was installed, as these in $root were not put there by" \
        "make install, or have been changed since. Move them away, or name another PREFIX:" \
        "$(sed 's/^/  /; 20{s/.*/  .../; q}' <<<"$found")"
    [[ -z $old ]] || remove_old
    write_manifest "$1"
    rsync --links --hard-links --perms --times --no-implied-dirs --files-from=- "$1/" "$root/" <<<"$files"
    echo "Installed in $root. The commands are in $root/bin."
}

uninstall_tree() {
    [[ -n $old ]] || die "make install has put nothing in $root: it has no $home/manifest."
    old_files | survey "$root" | unlisted | sed 's/^[^\t]*\t/Kept, as it has been changed: /'
    remove_old
}

action=$1
root=$(realpath --canonicalize-missing -- "$2")
manifest=$root/$home/manifest
old=
if [[ -e $manifest || -L $manifest ]]; then
    old=$(<"$manifest")
    [[ ${old%%$'\n'*} == "$heading" ]] || die "$manifest is not a manifest that this version reads."
fi
check_writable
"${action}_tree" "${@:3}"
