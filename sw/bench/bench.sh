#!/usr/bin/env bash
# Usage: bench.sh BUILD JSON BASE CFLAGS PROGRAM...
# Measures the programs that `make bench` has built, one run at a time, then saves and shows the
# figures. BASE is an earlier JSON file to compare with, or empty; it may be JSON itself.
set -euo pipefail
shopt -s inherit_errexit

build=$1 json=${2/#\~\//$HOME/} base=${3/#\~\//$HOME/} cflags=$4
shift 4
here=$(dirname "$0")
# shellcheck source=sw/bench/measure.bash
source "$here/measure.bash"

# The model and QEMU would finish one round sooner than they start.
FAST_ROUNDS=25

fail() {
    echo "bench: $1" >&2
    exit 1
}

is_saved_run() {
    jq -es 'length == 1 and (.[0].programs | length > 0 and all(.classic.cycles))' <"$1" &>/dev/null
}

# member NAME COMMAND... prints {"NAME": what the command prints}.
member() {
    local value
    value=$("${@:2}")
    echo "{\"$1\": $value}"
}

measure_program() {
    echo "  RUN      $1" >&2
    {
        member classic in_lockstep "$1" classic 1
        member swift in_lockstep "$1" swift 1
        member model on_core "$1" model $FAST_ROUNDS
        member qemu on_qemu "$1" $FAST_ROUNDS
        member sz32_size own_code "$1" sz32-small "$build/bin/sz32-elf-size"
        member rv32im_size own_code "$1" rv32im-small riscv64-unknown-elf-size
    } | jq -s add
}

measure_programs() {
    for program; do
        member "$program" measure_program "$program"
    done | jq -s add
}

measure_start_ups() {
    for core in classic swift model; do
        member $core start_up $core "$build/bench/classic/$1.elf"
    done | jq -s add
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if [[ -n $base ]]; then
    [[ -f $base ]] || fail "BASE: there is no file $base"
    is_saved_run "$base" || fail "BASE: $base is not a file that make bench saved"
    cp -- "$base" "$scratch/base"
else
    echo null >"$scratch/base"
fi
[[ -w $(dirname -- "$json") && ! -d $json ]] || fail "JSON: cannot write $json"
[[ ! -s $json ]] || is_saved_run "$json" || fail "JSON: $json holds something else, and would be lost"

{
    jq -n --arg cflags "$cflags" --arg host "$(lscpu | sed -n 's/^Model name: *//p')" '{$cflags, $host}'
    member programs measure_programs "$@"
    member start_up measure_start_ups "$1"
} | jq -s add >"$scratch/figures"

jq -r --slurpfile base "$scratch/base" -f "$here/report.jq" "$scratch/figures"
cp -- "$scratch/figures" "$json.new"
mv -- "$json.new" "$json"
echo "Saved in $json; compare a later run with BASE=$json"
