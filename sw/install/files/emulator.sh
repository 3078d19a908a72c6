#!/usr/bin/env bash
# Usage: emulator.sh COMMAND... -- PROGRAM [ARGUMENT...]
# CMake puts a program's arguments straight after it, and `sz32 run` wants -- between them.
set -eu

command=()
until [[ $1 == -- ]]; do
    command+=("$1")
    shift
done
exec "${command[@]}" "$2" -- "${@:3}"
