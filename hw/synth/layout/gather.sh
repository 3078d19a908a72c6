#!/usr/bin/env bash
# Usage: gather.sh BUILD FOLDER TOP. Prints the Verilog in FOLDER as one text for Yosys. It reads the
# files as `sz32 run --rtl` does, and leaves out the modules that TOP does not use.
set -euo pipefail
shopt -s nullglob nocaseglob nocasematch

build=$1 folder=$2 top=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}

[[ $folder == /* ]] || folder=./$folder
first=() rest=()
for file in "$folder"/*.{v,sv}; do
    if [[ ${file##*/} =~ pkg|package|def ]]; then first+=("$file"); else rest+=("$file"); fi
done
((${#first[@]} + ${#rest[@]} > 0)) || fail "$2 has no .v or .sv file"

# Neither tool takes a space in a file's name, and only its last part is of use in a message.
verilator -E -DSYNTHESIS "-I$folder" -Ihw/rtl/core "-I$build/gen" "${first[@]}" "${rest[@]}" |
    sed -E '/^`line / { s|".*/|"|; :more; s/("[^"]*) ([^"]*")/\1_\2/; t more }' >"$work/all.sv"
verilator --xml-only --xml-output "$work/all.xml" --Mdir "$work" --no-timing -Wno-fatal -Wno-lint \
    -Wno-style -Wno-STMTDLY --top-module "$top" "$work/all.sv" >&2
sed -n '/<module .*topModule="1"/,/<\/module>/p' "$work/all.xml" >"$work/top.xml"
for port in clk_i rst_i; do
    grep -q " name=\"$port\" .*dir=\"input\"" "$work/top.xml" || fail "$top needs an input named $port"
done

awk 'FNR == NR { if ($1 == "<module" && sub(/.* origName="/, "")) { sub(/".*/, ""); used[$0] }; next }
    $1 == "`line" { print; next }
    $1 == "module" && NF > 1 { name = $2; sub(/[^A-Za-z0-9_$].*/, "", name); unused = !(name in used) }
    { print unused ? "" : $0 }
    /(^|[ \t;])endmodule/ { unused = 0 }' "$work/all.xml" "$work/all.sv"
