# shellcheck shell=bash
# What the toolchain's scripts share: messages, and the place of the cache.

say() {
    echo "toolchain: $*" >&2
}

die() {
    say "$@"
    exit 1
}

# Prints the cache's folder, which it makes. GNU builds cannot bear spaces or shell syntax in a path,
# so a home folder with such a name gives way to a private folder in /var/tmp.
cache_folder() {
    local base=${XDG_CACHE_HOME:-}
    [[ $base == /* ]] || base=${HOME:-}/.cache
    base=$(realpath -m "$base")/sz32
    if [[ $base == *[^A-Za-z0-9/._+-]* ]]; then
        base=/var/tmp/sz32-$UID
        (umask 077 && mkdir -p "$base")
        [[ -O $base && ! -L $base ]] || die "$base is not yours; set XDG_CACHE_HOME to a plain path"
    fi
    mkdir -p "$base/toolchain" || die "cannot make the cache; XDG_CACHE_HOME sets its place"
    echo "$base/toolchain"
}
