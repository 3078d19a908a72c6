# Completion of sz32 for bash. The commands and options are read from --help as they are needed.
# shellcheck shell=bash

# Where this offers nothing, bash offers file names.
_sz32() {
    local program=${1/#\~\//$HOME/} word=$2 option=$3 words='' help
    local before=("${COMP_WORDS[@]:0:COMP_CWORD}")
    [[ $option != = ]] || option=${before[-2]}
    [[ $word != = ]] || word=
    COMPREPLY=()
    [[ " ${before[*]} " != *' -- '* ]] || return 0
    help=$("$program" "${before[@]:1:1}" --help 2>/dev/null) || return 0

    if [[ $word == -* ]]; then
        words=$(sed -nE 's/^  (-., |    )(--[a-z0-9-]+).*/\2/p' <<<"$help")
    elif ((COMP_CWORD == 1)); then
        words=$(sed -nE '/^Commands:/,/^$/s/^  ([a-z]+).*/\1/p' <<<"$help")
    elif [[ $help == *" $option=CORE"* ]]; then
        words='mini classic swift model'
    elif [[ $help == *" $option=DIR"* ]]; then
        compopt +o default -o dirnames 2>/dev/null
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _sz32 sz32
