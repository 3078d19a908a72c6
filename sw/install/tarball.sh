#!/usr/bin/env bash
# Usage: tarball.sh TREE NAME FOLDER. Packs a staged tree, to unpack as the one folder NAME.
set -euo pipefail

tarball=$3/$2-linux-$(uname -m).tar.gz
trap 'rm -f "$tarball.new"' EXIT
tar -czf "$tarball.new" -C "$1" --sort=name --owner=0 --group=0 --transform="s,^\.,$2,S" .
mv "$tarball.new" "$tarball"
echo "$tarball"
