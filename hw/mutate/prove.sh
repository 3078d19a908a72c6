#!/bin/bash
# The proofs of proof/sz32_judge.v, on FOLDER/miter.aig.
#
#   prove.sh FOLDER view      proves the core's view, or fails
#   prove.sh FOLDER mutants   for each number on standard input, prints it and `equivalent`,
#                             `different` (in some state, perhaps one never reached) or `undecided`
#
# The solver's effort is limited by conflicts, not time, so a verdict does not depend on the load.
set -euo pipefail

readonly folder=$1 mutant_bits=12 group_bits=8
readonly view_conflicts=2000000 mutant_conflicts=100000 clauses=$folder/clauses.$$
trap 'rm -f "$clauses"' EXIT

# verdict GROUP MUTANT CONFLICTS
verdict() {
    local choice=$(($1 << mutant_bits | $2)) bits='' bit answer status=0
    for ((bit = 0; bit < mutant_bits + group_bits; bit++)); do
        bits+=$((choice >> bit & 1))
    done
    rm -f "$clauses"
    answer=$(cd "$folder" &&
        yosys-abc -q "read miter.aig; init -S $bits; frames -F 1 -i; write_cnf ${clauses##*/}")
    cadical -q -n --unsat -c "$3" "$clauses" >/dev/null || status=$?
    case $status in
    20) echo equivalent ;;
    10) echo different ;;
    0) echo undecided ;;
    *) echo "the solver failed. ABC said: $answer" >&2 && return 1 ;;
    esac
}

prove_view() {
    local group=0 name result
    while read -r name; do
        result=$(verdict "$group" 0 $view_conflicts)
        group=$((group + 1))
        [[ $result == equivalent ]] || {
            echo "$folder: the view in hw/mutate/proof is not proved, for $name: $result" >&2
            return 1
        }
    done < <(echo 'its sound states' && cat "$folder/groups.txt")
}

prove_mutants() {
    local mutant result
    while read -r mutant; do
        result=$(verdict 0 "$mutant" $mutant_conflicts)
        echo "$mutant $result"
    done
}

case $2 in
view) prove_view ;;
mutants) prove_mutants ;;
*) echo 'usage: prove.sh FOLDER view|mutants' >&2 && exit 2 ;;
esac
