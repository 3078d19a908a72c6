# OpenROAD step: the finished block's power in the typical corner, from activity.vcd if there is one.

source hw/synth/tapeout/extracted.tcl

set ASSUMED_ACTIVITY 0.1

open_extracted typical
if {[file exists $out/activity.vcd]} {
    read_vcd -scope tb/chip $out/activity.vcd
    set coverage [report_of report_activity_annotation]
    regexp {vcd\s+(\d+)} $coverage -> known
    regexp {unannotated\s+(\d+)} $coverage -> unknown
    if {$unknown > $known / 20} {
        error "activity.vcd does not describe this netlist:\n$coverage"
    }
    set method "From the activity of [expr {100 * $known / ($known + $unknown)}]% of the pins while\
        the test program computes, without glitches"
} else {
    set_power_activity -global -activity $ASSUMED_ACTIVITY
    set method "ASSUMED activity, not a program's: each signal changes in a tenth of the clocks"
}

set report [report_of report_power -digits 4]
write_text $out/power.txt $report
regexp -line {^Total(?:\s+\S+){3}\s+(\S+)} $report -> watts
note figure power_mw [format %.2f [expr {$watts * 1000}]] "Typical corner. $method"
write_facts $out/power.facts
