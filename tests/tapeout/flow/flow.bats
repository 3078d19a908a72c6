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

# plant FILE SED-SCRIPT RESULT: edits a file unseen by the flow, and has that result made again.
plant() {
    edit_unseen "$@"
    run ! tapeout
}

@test "the clean layout passes, and a second run repeats no step" {
    run -0 tapeout
    [[ $output != *OPENROAD* && $output != *CHECK* && $output != *YOSYS* ]]
    reported '.verdict == "passed" and check("lvs") == "passed" and check("density") == "not run"'
    reported '.figures.cells.value > 50 and (.figures.power_mw.method | contains("ASSUMED"))'
    reported ".outputs[\"chip.gds\"] == \"$(sha256sum <"$OUT/chip.gds" | cut -c-64)\""
}

@test "a GDS that is gone is made and checked again" {
    rm "$OUT/chip.gds"
    run -0 tapeout
    [[ $output == *'CHECK    drc'* && -s $OUT/chip.gds ]]
}

@test "a removed via fails LVS" {
    plant chip.def '0,/\) Via1_\w+ ;$/ s//) ;/' gds.facts
    reported '.verdict == "failed" and check("lvs") == "failed"'
}

@test "a wire that is too thin fails DRC" {
    plant chip.def '/^SPECIALNETS/,$ { 0,/NEW Metal1 440 / s//NEW Metal5 100 ( 2000 1000 ) ( 9000 1000 )\n&/ }' gds.facts
    reported '.verdict == "failed" and check("drc") == "failed"'
    reported '.checks[] | select(.name == "drc") | .detail | contains("M5.a")'
}

@test "a swapped gate fails the proof" {
    plant chip.v '0,/sg13g2_nand2_1/ s//sg13g2_nor2_1/' equivalence.facts
    reported '.verdict == "failed" and check("equivalence") == "failed"'
}

@test "a net that extraction lost fails the constraints" {
    plant chip.spef '0,/^\*END/ { /^\*D_NET/,/^\*END/d }' timing-slow.facts
    reported 'check("constraints") == "failed"'
}

@test "wires that are too slow fail setup" {
    plant chip.spef 's/^\*C_UNIT 1 PF/*C_UNIT 300 PF/' timing-slow.facts
    reported 'check("setup-slow") == "failed" and check("limits-slow") == "failed"'
}

@test "after a step that stops, no earlier result is shown as passed" {
    DESIGN=$BATS_TEST_TMPDIR/design
    cp -r tests/tapeout/flow/toy "$DESIGN"
    echo 'not Verilog' >>"$DESIGN/src/toy.v"
    run ! tapeout
    reported '.verdict == "incomplete" and all(.checks[]; .status == "not run") and .figures == {}'
}
