#!/usr/bin/env bash
# Usage: deb.sh TREE VERSION MAINTAINER FOLDER. Makes a Debian package of a staged tree, for /usr.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
umask 022

files=$(dirname "$0")/files tree=$1 version=$2 maintainer=$3
architecture=$(dpkg --print-architecture)
package=$4/sz32_${version}_$architecture.deb
work=$(mktemp -d "$4/.work-XXXXXX")
trap 'rm -rf "$work"' EXIT
root=$work/debian/sz32

# Prints the packages of the shared libraries that the host's programs and libraries link.
needed_libraries() (
    cd "$work"
    echo 'Source: sz32' >debian/control
    find debian/sz32/usr -type f \( -executable -o -name '*.so' -o -name '*.so.0' \) \
        -exec grep -laPm 1 '\A\x7fELF' {} + >programs || (($? == 1))
    mapfile -t programs <programs
    dpkg-shlibdeps -O --warnings=0 "${programs[@]}" | sed 's/^shlibs:Depends=//'
)

write_control() {
    local text libraries
    libraries=$(needed_libraries)
    text=$(<"$files/control")
    text=${text/@VERSION@/"$version"}
    text=${text/@ARCHITECTURE@/"$architecture"}
    text=${text/@SIZE@/"$(du -sk --apparent-size "$root" | cut -f 1)"}
    text=${text/@LIBRARIES@/"$libraries"}
    echo "${text/@MAINTAINER@/"$maintainer"}" >"$root/DEBIAN/control"
}

mkdir -p "$root/DEBIAN"
cp -a "$tree" "$root/usr"
mv "$root"/usr/share/zsh/{site-functions,vendor-completions}
install -D -m 644 "$files/lintian-overrides" "$root/usr/share/lintian/overrides/sz32"
printf 'sz32 (%s) unstable; urgency=medium\n\n  * %s\n\n -- %s  %s\n' "$version" \
    'See /usr/share/sz32/CHANGELOG.md.' "$maintainer" "$(date -R)" |
    gzip --best --no-name >"$root/usr/share/doc/sz32/changelog.gz"
write_control
echo "libsz32 0 sz32 (>= $version)" >"$root/DEBIAN/shlibs"
echo 'activate-noawait ldconfig' >"$root/DEBIAN/triggers"
(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)

# The default level takes four times as long.
dpkg-deb --root-owner-group -z 2 --build "$root" "$work/package.deb" >/dev/null
mv "$work/package.deb" "$package"
echo "$package"
