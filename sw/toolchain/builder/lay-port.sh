#!/usr/bin/env bash
# Usage: lay-port.sh PORT FOLDER. Makes FOLDER/src the upstream source with PORT/patches applied and
# PORT/overlay on top, whatever port it held before. Only files whose contents change are written,
# so that only they are compiled again.
#
# FOLDER/touched lists each file that a port has ever touched; FOLDER/upstream keeps the originals.
set -euo pipefail
shopt -s nullglob

port=$1 src=$2/src upstream=$2/upstream wanted=$2/wanted touched=$2/touched
patches=("$port"/patches/*.patch)

files_of_port() {
    sed -nE 's@^(---|\+\+\+) [^/[:space:]]+/([^[:space:]]+).*@\2@p' /dev/null "${patches[@]}"
    [[ ! -d $port/overlay ]] || find "$port/overlay" -type f -printf '%P\n'
}

copy() {
    mkdir -p "$(dirname "$2")"
    cp --remove-destination "$1" "$2"
}

mkdir -p "$upstream"
touch "$touched"
while read -r file; do
    [[ ! -f $src/$file ]] || copy "$src/$file" "$upstream/$file"
    echo "$file" >>"$touched"
done < <(files_of_port | sort -u | grep -vxFf "$touched")

rm -rf "$wanted"
cp -r "$upstream" "$wanted"
for patch in "${patches[@]}"; do
    echo "Applying $patch"
    patch --directory="$wanted" --strip=1 --force --fuzz=0 --no-backup-if-mismatch <"$patch"
done
[[ ! -d $port/overlay ]] || cp -r --remove-destination "$port/overlay/." "$wanted"

while read -r file; do
    if [[ ! -f $wanted/$file ]]; then
        rm -fv "$src/$file"
    elif ! cmp -s "$wanted/$file" "$src/$file"; then
        echo "Writing $file"
        copy "$wanted/$file" "$src/$file"
    fi
done <"$touched"
