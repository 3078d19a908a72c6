# Yosys script: from Verilog to an iCE40 netlist, as netlist.json and netlist.v.
#
#   yosys -p 'tcl synthesize.tcl FOLDER TOP DEVICE HERTZ ARGUMENTS_FOR_READ_VERILOG...'

set sources [lassign $argv out top device hertz]

set BANK hw/synth/fpga/rtl/sz32_bank.v

# A sum of fewer bits becomes plain logic, which ABC can merge with what is around it. The way onto a
# carry chain and off it again takes longer than such a chain saves.
set LEAST_CHAINED 16

# Picoseconds from one LUT to the next, as routed designs show. With Yosys's own, lower, figures ABC
# takes a carry chain for the slowest path by far, and lets all other logic grow as slow.
set WIRE_DELAYS {hx 900 lp 1300 u 1900}

# Rebuilds the logic for the least depth, twice. -t then keeps every path short, not only the longest.
set MAPPING {
    &scorr &sweep {&if {W}} &st &syn2 {&if {W}} &st {&if -g -K 6} {&dch -f} {&if {W}}
    &st {&if -g -K 6} &synch2 {&if -t -v {W}}
}

set family [regsub {^up?} [regsub {[0-9]+k?$} $device {}] u]
set half_clock -DSZ32_HALF_CLOCK=[expr {500000000000 / $hertz}]

proc synthesize {top steps} {
    global family
    yosys synth_ice40 -abc9 -spram -device $family -top $top -run $steps
}

proc read_own_verilog {list} {
    if {[file exists $list]} {
        set file [open $list]
        while {[gets $file path] > 0} {
            yosys read_verilog -defer {*}[expr {[string match *.sv $path] ? "-sv" : ""}] $path
        }
        close $file
    }
}

yosys read_verilog $half_clock $BANK
synthesize sz32_bank :check
yosys design -stash bank

# Until the logic is mapped, each bank is a box with the delays in its specify block.
yosys read_verilog -lib -specify $half_clock $BANK
yosys read_verilog -defer {*}$sources
read_own_verilog $out/soc/sources.txt
yosys scratchpad -set synth_ice40.abc9.W [dict get $WIRE_DELAYS $family]
yosys scratchpad -set abc9.script "+[join $MAPPING {; }]"
synthesize $top :coarse
yosys setattr -set fsm_encoding {"none"} w:*
synthesize $top coarse:map_gates
yosys techmap {t:$alu} r:Y_WIDTH<$LEAST_CHAINED %i
synthesize $top map_gates:check
yosys techmap -map %bank t:sz32_bank

# Block RAM that is given no contents starts at zero.
yosys setundef -zero -params
yosys opt_clean
yosys hierarchy -check -top $top
yosys check -assert -noinit
yosys stat
yosys blackbox =A:whitebox
yosys write_json $out/netlist.json

# Icarus passes on a whole vector whenever one of its bits changes.
yosys splitnets
yosys opt_clean -purge
yosys write_verilog -noattr $out/netlist.v
