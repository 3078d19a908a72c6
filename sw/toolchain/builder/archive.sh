#!/usr/bin/env bash
# Usage: archive.sh NAME. Prints the path of that source archive: Debian's if it is installed, else
# the upstream release, which is downloaded once and used only if its checksum is right.
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=sw/toolchain/builder/common.sh
source "$here/common.sh"

read -r _ debian url checksum < <(grep "^$1 " "$here/sources.txt") || die "no source is named $1"

# The name of Debian's file for GDB has no version in it, so dpkg is asked.
is_wanted_release() {
    local version=${url##*-}
    [[ $debian != "/usr/src/$1.tar.xz" ]] ||
        [[ $(dpkg-query --show --showformat '${Version}' "$1-source") == "${version%.tar.*}"-* ]]
}

if [[ -f $debian ]] && is_wanted_release "$1"; then
    echo "$debian"
    exit
fi

downloads=$(cache_folder)/downloads
archive=$downloads/${url##*/}
mkdir -p "$downloads"
exec {lock}<"$downloads"
flock "$lock"

is_right() {
    [[ $(sha256sum <"$1") == "$checksum  -" ]]
}

if [[ -f $archive ]]; then
    is_right "$archive" || die "$archive does not have the SHA-256 $checksum; delete it"
else
    trap 'rm -f "$archive.part"' EXIT
    say "downloading $url"
    curl --fail --location --no-progress-meter --output "$archive.part" "$url" ||
        die "cannot download $url; fetch it by other means and save it as $archive"
    is_right "$archive.part" || die "$url does not have the SHA-256 $checksum"
    mv "$archive.part" "$archive"
fi
echo "$archive"
