#!/usr/bin/env bash
# Usage, in the tree: step.sh PART/STEP COMMAND. Runs one step of the build into logs/PART.STEP.log.
#
# The file running/PART.STEP exists meanwhile. It stays behind if the step is killed or the disk
# fills up, either of which can leave a file cut short, and the next build then discards PART.
# After a compile error or Ctrl-C, make has tidied up, and PART is fit to go on with.
set -uo pipefail
# shellcheck source=sw/toolchain/builder/common.sh
source "$(dirname "$0")/common.sh"

part=${1%%/*} name=${1//\//.}
log=$PWD/logs/$name.log marker=running/$name

# A tool may go on after a failed write, and configure takes one for a missing feature.
# "I/O error" is all that dash says of it.
has_failed_write() {
    local signs='No space left on device|Disk quota exceeded|File too large|: I/O error'
    grep -qE "$signs" "$log" || grep -rqsE --include=config.log "$signs" "$part/obj"
}

is_disk_nearly_full() {
    (($(df --output=avail --block-size=1M . | tail -n 1) < 100))
}

interrupted=
trap 'interrupted=yes' INT TERM HUP
if ! touch "$marker" || ! sync "$marker" running || [[ $interrupted ]]; then
    rm -f "$marker"
    exit 1
fi

# The pipe tells of a log that could not be written, and outlasts any orphan of the command.
bash -eu -o pipefail -c "$2" </dev/null 2>&1 | (trap '' INT TERM HUP && exec cat >"$log")
status=${PIPESTATUS[0]} log_status=${PIPESTATUS[1]}
trap '' INT TERM HUP

if ((log_status != 0)) || has_failed_write || { ((status != 0)) && is_disk_nearly_full; }; then
    die "$1 ran out of room in $PWD"
fi
if ((status == 137)) || grep -qE '\] (Killed|Error 137)$' "$log"; then
    die "$1 was killed; was memory short? Its log is $log"
fi
rm "$marker" || exit
[[ -z $interrupted ]] || exit 130
if ((status != 0)); then
    {
        grep -E -B 2 -A 4 -m 5 'error:|Error:|\*\*\*|FAILED' "$log" || tail -n 20 "$log"
    } | cut -c 1-240 >&2
    die "$1 failed; its log is $log"
fi
((SECONDS < 5)) || say "$1 took $SECONDS s"
