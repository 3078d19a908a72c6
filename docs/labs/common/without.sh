#!/usr/bin/env bash
# Fails if a file, less its comments, has a line that matches a regular expression in any case.
#
# Usage: without.sh FILE REGEX
set -euo pipefail

code=$(sz32-elf-gcc -x c -fpreprocessed -dD -E -P -w "$1") || exit 1
[[ $1 != *.s ]] || code=$(sed 's/;.*//; s/^ *#.*//' <<<"$code")
if found=$(grep -E -i -m 3 -e "$2" <<<"$code"); then
    printf '%s may not have this:\n%s\n' "$1" "$found"
    exit 1
fi
