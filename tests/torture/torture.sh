#!/usr/bin/env bash
# Runs GCC's execution tests through GCC's own DejaGnu driver, which honours their directives.
#
# Usage: torture.sh BIN TESTSUITE RESULTS CORE OPTIONS [PATTERN...]
# BIN holds sz32 and sz32-elf-gcc. OPTIONS is sets of compiler options, parted by commas. A PATTERN
# picks files by the end of their path, such as 'va-arg-*' or ieee/fp-cmp-1.c.
# RUN_FLAGS, in the environment, holds more options for `sz32 run`.
set -euo pipefail
export LC_ALL=C

here=$(realpath "$(dirname "$0")")
bin=$(realpath "$1") testsuite=$(realpath "$2") results=$(realpath -m "$3") core=$4 options=$5
shift 5
(($#)) || set -- '*'

readonly drivers=(execute.exp ieee.exp builtins.exp stackalign.exp dg.exp)
readonly instruction_limit=${TORTURE_INSTRUCTION_LIMIT:-2000000000}

die() {
    echo "torture: $*" >&2
    exit 1
}

# Prints the tests that the pattern $1 picks.
pick() {
    local file
    for file in "${all_tests[@]}"; do
        # shellcheck disable=SC2053 # It is a pattern.
        [[ /$file != */$1 && /$file != */$1.c ]] || echo "$file"
    done
}

# DejaGnu splits paths at spaces, so it works in a temporary folder, through links.
prepare() {
    ln -s "$bin" "$work/bin"
    ln -s "$here/boards" "$work/boards"
    cp -rs "$testsuite" "$work/testsuite"
    mkdir "$work/claims"
    "$bin/sz32-elf-gcc" -O2 -ffunction-sections -fdata-sections -c "$here/programs/tmpnam.c" \
        -o "$work/tmpnam.o"
    cat >"$work/site.exp" <<END
set srcdir $work/testsuite
set tmpdir .
set target_triplet sz32-unknown-elf
set target_alias sz32-elf
set target_list sz32
set boards_dir $work/boards
set GCC_UNDER_TEST $work/bin/sz32-elf-gcc
set TORTURE_OPTIONS [split {$options} ,]
set sz32_command $work/bin/sz32
set sz32_core {$core}
set sz32_run_flags {${RUN_FLAGS:-}}
set sz32_instruction_limit $instruction_limit
set sz32_tmpnam $work/tmpnam.o
END
}

# Runs the driver numbered $1 on the patterns after it. The drivers share the tests out among
# themselves, through files in claims/. Their status is no verdict: their summaries are.
drive() {
    local folder=$work/driver$1 patterns=("${@:2}")
    mkdir "$folder" && cd "$folder"
    cp ../site.exp .
    PATH=$work/bin:$PATH DEJAGNU=/dev/null GCC_RUNTEST_PARALLELIZE_DIR=$work/claims \
        runtest --tool gcc "${drivers[@]/%/=${patterns[*]} ${patterns[*]/%/.c}}" \
        </dev/null &>output.log || true
}

[[ $core =~ ^(classic|swift|model)$ ]] || die "CORE must be classic, swift or model, not $core"
rm -rf "$results"
mkdir -p "$results"
mapfile -t all_tests < <(cd "$testsuite" && find gcc.c-torture/execute gcc.dg -name lib -prune -o \
    -name '*.[cS]' ! -name '*-lib.c' -print)
for pattern; do
    pick "$pattern" | grep . || die "no test matches $pattern"
done | sort -u >"$results/chosen.txt"

work=$(mktemp -d /tmp/sz32-torture.XXXXXX)
trap 'rm -rf "$work"' EXIT
prepare

echo "torture: $(wc -l <"$results/chosen.txt") files with $options on $core"
jobs=${JOBS:-$(nproc)}
for ((number = 0; number < jobs; number++)); do
    # Without this, Ctrl-C would not reach a command in the background.
    (trap - INT && drive "$number" "$@") &
done
wait

cat "$work"/driver*/gcc.log >"$results/gcc.log"
cat "$work"/driver*/gcc.sum >"$results/gcc.sum"
echo "torture: commands and output are in $results/gcc.log"
awk -v drivers="$jobs" -f "$here/judge.awk" "$here/left-out.txt" "$results"/{chosen.txt,gcc.sum}
