#!/usr/bin/env bash
# Usage: project.sh BUILD OUT. Writes a system's sources into OUT, with configurations for LibreLane and
# OpenROAD-flow-scripts. With TILES, it is a whole Tiny Tapeout project, and its test is run first.
# AUTHOR and the settings of ../tapeout/design.sh come from the environment.
set -euo pipefail

here=hw/synth/tinytapeout
build=$1
out=$2

fail() {
    echo "$*" >&2
    exit 1
}

setting() {
    sed -n "s/^$1=//p" "$new/settings"
}

# Synthesis takes the PDK's gate, and simulation our model of it.
write_clock_gate() {
    echo '`ifdef SYNTHESIS'
    sed -n '/^module sz32_clock_gate/,$p' hw/synth/pdk/ihp-sg13g2/cells.v
    echo '`else'
    cat hw/synth/rtl/sz32_clock_gate.v
    echo '`endif'
}

# render FILTER: runs a filter of project.jq. The top module's file comes first.
render() {
    jq --null-input --raw-output -L $here --rawfile settings "$new/settings" \
        --rawfile pins $here/pins.txt --arg author "$author" \
        --arg sources "$(cd "$new/src" && printf '%s\n' *.v | LC_ALL=C sort)" \
        "include \"project\"; design(\$settings; \$pins; \$author; \$sources) | $1"
}

write_flows() {
    mkdir "$new/flows"
    render librelane >"$new/flows/librelane.json"
    render flow_scripts >"$new/flows/config.mk"
    { printf 'set %s %s\n' clock "$(setting clock)" period "$(setting period)" &&
        cat hw/synth/tapeout/chip.sdc; } >"$new/flows/chip.sdc"
}

write_shuttle() {
    render info >"$new/info.yaml"
    render shuttle >"$new/src/config.json"
    mkdir "$new/docs"
    { cat $here/info.md && echo && sed 's/^#/##/' "$new/soc/soc.md"; } >"$new/docs/info.md"
    env -u MAKEFLAGS make --silent -C "$new/test" GATES=no || fail "The project fails its own test."
    env -u MAKEFLAGS make --silent -C "$new/test" clean
}

author=${AUTHOR:-$(git config user.name 2>/dev/null || true)}
[[ -z ${TILES:-} || $author =~ [^[:space:]] ]] || fail "The shuttle needs an author: give AUTHOR='Your Name'"

mkdir -p "$out"
new=$(mktemp -d "$out.XXXXXX")
trap 'rm -rf "$new"' EXIT
hw/synth/tapeout/design.sh "$build" "$new"
write_clock_gate >"$new/src/sz32_clock_gate.v"
write_flows
[[ -z ${TILES:-} ]] || write_shuttle

# What the user has added beside our folders, such as .git, stays.
rm -r "$new"/{settings,soc/rtl} && rm -f "$new"/soc/{*.elf,sources.txt}
for product in "$new"/*; do
    rm -rf "${out:?}/${product##*/}"
    mv "$product" "$out"
done
echo "Project: $out. See docs/tapeout.md for the next steps."
