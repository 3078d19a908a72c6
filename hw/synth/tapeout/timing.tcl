# OpenROAD step: times the finished block in the corner CORNER, with its extracted wires.

source hw/synth/tapeout/extracted.tcl

set corner $env(CORNER)
open_extracted $corner

set report [report_of report_checks -path_delay min_max -format full_clock_expanded \
    -fields {slew capacitance fanout} -digits 3]
set limits [report_of report_check_types -max_slew -max_capacitance -min_pulse_width -violators]
set gaps [report_of check_setup -verbose -no_input_delay -no_output_delay -no_clock \
    -multiple_clock -loops]
append gaps [unconstrained_ends] [unannotated_nets]
write_text $out/timing-$corner.txt "$report\n$limits\n$gaps"

foreach {check delay} {setup max hold min} {
    set slack [worst_slack -$delay]
    set detail "The least slack is [format %.3f $slack] ns"
    if {$slack == 0 && $check eq "setup"} {
        append detail ", as it is whenever a latch borrows time"
    }
    note_check $check-$corner [expr {$slack >= 0 && $slack < $period}] $detail
}
note_count limits-$corner [regexp -all VIOLATED $limits] "pins break a limit (timing-$corner.txt)"
if {$corner eq "slow"} {
    note_count constraints [llength [regexp -all -inline -line {^\S.*} $gaps]] \
        "complaints (timing-$corner.txt)"
    note figure clock_mhz [expr {$hertz / 1e6}] "The clock at which timing is checked"
    note figure fastest_mhz [format %.1f [expr {1000 / [least_period [expr {2 * $period}]]}]] \
        "The fastest at which setup is met in the slow corner"
}
write_facts $out/timing-$corner.facts
