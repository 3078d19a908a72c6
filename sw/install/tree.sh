# For the scripts that fill the staged tree.
# shellcheck shell=bash

# Usage: link TARGET NAME, both in the tree. The link is relative, so that the tree can move.
link() {
    mkdir -p "${2%/*}"
    ln -s "$(realpath --no-symlinks --relative-to="${2%/*}" "$1")" "$2"
}

# Usage: copy [OPTION...] FROM... FOLDER, following links, and without what editors leave.
copy() {
    mkdir -p "${!#}" # rsync's --mkpath fails on a path with ..
    rsync --recursive --copy-links --perms --exclude='.*' --exclude='*~' "$@"
}
