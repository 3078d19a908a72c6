#!/bin/bash
# mutate.sh HUNT FOLDER STREAMS PROGRAM...: judges each mutant in FOLDER, cheapest step first.
#
# Prints a line for each, with tabs between its number, its verdict (caught, equivalent, timing or
# alive), the test or the prover's answer, and what was changed.
set -euo pipefail

readonly hunt=$1 folder=$2 long_streams=$3 short_streams=24 controls=10
shift 3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# numbers PATTERN FILE...
numbers() {
    awk -v pattern="^($1)\$" '$2 ~ pattern { print $1 }' "${@:2}"
}

prove() {
    "$(dirname "$0")/prove.sh" "$folder" mutants
}

seq "$(wc -l <"$folder/mutants.txt")" |
    "$hunt" --streams $short_streams --limit 1000 "$folder/core" >"$work/short"

# The prover has a control too: it must tell the caught from the equivalent.
numbers caught "$work/short" | sed -n "1,${controls}p" | prove >"$work/controls"
if grep equivalent "$work/controls" >&2; then
    echo "$folder: the proofs are unsound, since lockstep catches those mutants" >&2
    exit 1
fi
numbers alive "$work/short" | prove >"$work/proofs"

{ numbers timing "$work/short" && numbers 'different|undecided' "$work/proofs"; } |
    "$hunt" --seed $((short_streams + 1)) --streams "$long_streams" --limit 1500 --words \
        "$folder/core" "$@" >"$work/long"

awk -v OFS='\t' '
    FILENAME ~ /mutants.txt$/ { print FNR, verdict[FNR], detail[FNR], $0; next }
    $2 == "caught" { verdict[$1] = $2; detail[$1] = substr($0, index($0, " by ") + 4); next }
    $2 == "different" || $2 == "undecided" { detail[$1] = $2; next }
    verdict[$1] != "timing" { verdict[$1] = $2 }
' "$work/short" "$work/proofs" "$work/long" "$folder/mutants.txt"
