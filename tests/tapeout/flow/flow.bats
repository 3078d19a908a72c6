#!/usr/bin/env bats
# A toy design passes every check, and each fault planted in its layout fails the one that should see it.

load ../common

tapeout() {
    DESIGN=${DESIGN:-tests/tapeout/flow/toy} hw/synth/tapeout/tapeout.sh "$BUILD" "$OUT"
}

setup_file() {
    enter_root
    OUT=$BATS_FILE_TMPDIR/clean
    tapeout
}

setup() {
    enter_root
    OUT=$BATS_TEST_TMPDIR/out
    cp -a "$BATS_FILE_TMPDIR/clean" "$OUT"
}

# plant SED-SCRIPT: edits the routed layout, and has the GDS made and checked again.
plant() {
    sed -i -E "$1" "$OUT/chip.def"
    run ! cmp -s "$OUT/chip.def" "$BATS_FILE_TMPDIR/clean/chip.def"
    rm "$OUT/gds.facts"
    run ! tapeout
}

@test "the clean layout passes, and a second run repeats no step" {
    run -0 tapeout
    [[ $output != *OPENROAD* && $output != *CHECK* && $output != *YOSYS* ]]
    reported '.verdict == "passed" and check("lvs") == "passed" and check("density") == "not run"'
    reported '.figures.cells.value > 50 and (.figures.power_mw.method | contains("ASSUMED"))'
    reported ".outputs[\"chip.gds\"] == \"$(sha256sum <"$OUT/chip.gds" | cut -c-64)\""
}

@test "a removed via fails LVS" {
    plant '0,/\) Via1_\w+ ;$/ s//) ;/'
    reported '.verdict == "failed" and check("lvs") == "failed"'
}

@test "a wire that is too thin fails DRC" {
    plant '/^SPECIALNETS/,$ { 0,/NEW Metal1 440 / s//NEW Metal5 100 ( 2000 1000 ) ( 9000 1000 )\n&/ }'
    reported '.verdict == "failed" and check("drc") == "failed"'
    reported '.checks[] | select(.name == "drc") | .detail | contains("M5.a")'
}

@test "a swapped gate fails the proof" {
    sed -i '0,/sg13g2_nand2_1/ s//sg13g2_nor2_1/' "$OUT/chip.v"
    rm "$OUT/equivalence.facts"
    run ! tapeout
    reported '.verdict == "failed" and check("equivalence") == "failed"'
}

@test "a net that extraction lost fails the constraints" {
    sed -i '0,/^\*END/ { /^\*D_NET/,/^\*END/d }' "$OUT/chip.spef"
    rm "$OUT/timing-slow.facts"
    run ! tapeout
    reported 'check("constraints") == "failed"'
}

@test "wires that are too slow fail setup" {
    sed -i 's/^\*C_UNIT 1 PF/*C_UNIT 300 PF/' "$OUT/chip.spef"
    rm "$OUT/timing-slow.facts"
    run ! tapeout
    reported 'check("setup-slow") == "failed" and check("limits-slow") == "failed"'
}

@test "after a step that stops, no earlier result is shown as passed" {
    DESIGN=$BATS_TEST_TMPDIR/design
    cp -r tests/tapeout/flow/toy "$DESIGN"
    echo 'not Verilog' >>"$DESIGN/src/toy.v"
    run ! tapeout
    reported '.verdict == "incomplete" and all(.checks[]; .status == "not run") and .figures == {}'
}
