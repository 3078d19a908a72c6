# Yosys script: turns given.v into model/gates.v, in which each cell is its function in the liberty
# file and nothing is optimised. SYSTEM is the system's name, and SIMULATOR says which will run it.

source hw/synth/files.tcl

# The library of which the netlist has a gate.
proc find_pdk {text} {
    set folders [lsort [glob hw/synth/pdk/*]]
    foreach folder $folders {
        set gates [regexp -all -inline -line {^\w+} [read_text $folder/delays.txt]]
        if {[regexp "\\m([join $gates |])\\s" $text]} {
            return $folder
        }
    }
    error "it has no cell of a known library: [join [lmap path $folders {file tail $path}] {, }]"
}

proc find_top {text system} {
    if {![regexp "\\mmodule\\s+\\\\?($system|tt_um_\\w+)\\M" $text -> top]} {
        error "it has no module named $system, as the description's is, or tt_um_*"
    }
    return $top
}

set text [read_text given.v]
array set env [list SYNTH_TOP [find_top $text $env(SYSTEM)] SYNTH_PDK [find_pdk $text] SYNTH_OUT .]
source hw/synth/yosys.tcl

read_cell_functions
yosys read_verilog given.v
yosys hierarchy -check -top $top
yosys flatten
yosys rename $top sz32_gates
use_simulation_latches
if {$env(SIMULATOR) eq "icarus"} {
    yosys dfflegalize -cell {$_DFF_PN0_} x {t:$_DFF*}
    yosys chtype -map {$_DFF_PN0_} sz32_sim_flop
}
yosys splitnets
yosys opt_clean -purge
yosys write_verilog -noattr model/gates.v
file copy [expr {$top eq $env(SYSTEM) ? "system.vh" : "shuttle.vh"}] model/chip.vh
