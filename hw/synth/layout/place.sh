#!/usr/bin/env bash
# Places SYNTH_OUT/chip.blif with graywolf and qflow's scripts, adds filler cells, power straps and
# pins, and writes placed.def. The tools work in the folder `place`.
set -euo pipefail

scripts=/usr/lib/qflow/scripts
lef=$TECH/osu018_stdcells.lef

# step RESULT COMMAND...: most of these exit with 0 after an error.
step() {
    "${@:2}" </dev/null >>../place.log 2>&1 && [[ -s $1 ]] && return
    echo "${2##*/} has written no $1. See $SYNTH_OUT/place.log" >&2
    exit 1
}

rm -rf "$SYNTH_OUT"/{place,place.log}
mkdir "$SYNTH_OUT/place"
cd "$SYNTH_OUT/place"

# A larger design has longer wires, which need more room.
utilization=${UTILIZATION:-$(($(wc -l <../cells.txt) > 4000 ? 70 : 90))}

echo "read_lef $lef" >chip.cfg
sed -E "s/^(\*random.seed\s*:).*/\1 $SEED/" "$TECH/osu018.par" >chip.par
step chip.info qrouter -i chip.info -c chip.cfg
step chip.cel $scripts/blif2cel.tcl --blif ../chip.blif --lef "$lef" --cel chip.cel
step chip.acel $scripts/decongest.tcl chip "$lef" FILL "${utilization}e-2"
mv chip.acel chip.cel
step chip.pin graywolf -n chip
step chip.def $scripts/place2def.tcl chip FILL
step chip_filled.def $scripts/addspacers.tcl -stripe 2.0 50.0 PG chip "$lef" FILL
mv chip_filled.def chip.def
step chip_mod.def $scripts/arrangepins.tcl chip

# A pin that has no wire must be large enough by itself.
sed -E '/LAYER metal2 /s/\( -15 -15 \) \( 15 15 \)/( -15 -35 ) ( 15 35 )/
    /LAYER metal3 /s/\( -15 -15 \) \( 15 15 \)/( -25 -20 ) ( 25 20 )/' chip_mod.def >../placed.def
