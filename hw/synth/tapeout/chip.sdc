# The constraints of a block inside a larger chip. `clock` names its clock pin, and `period` is in ns.

create_clock -name clock -period $period [get_ports $clock]
set_clock_uncertainty -setup 0.25 [get_clocks clock]
set_clock_uncertainty -hold 0.05 [get_clocks clock]
set_timing_derate -early 0.95
set_timing_derate -late 1.05
set_max_transition 1.5 [current_design]

# Inputs change between 5% and 30% of a period after the clock pin rises, and outputs must settle
# between 0% and 40%. So two outputs are never skewed by as much as half a period.
set inputs {}
foreach port [all_inputs] {
    if {[get_full_name $port] ne $clock} {
        lappend inputs $port
    }
}
set_input_delay -clock clock -min [expr {0.05 * $period}] $inputs
set_input_delay -clock clock -max [expr {0.30 * $period}] $inputs
set_output_delay -clock clock -min 0 [all_outputs]
set_output_delay -clock clock -max [expr {0.60 * $period}] [all_outputs]
set_driving_cell -lib_cell sg13g2_buf_4 -pin X [all_inputs]
set_load 0.03 [all_outputs]
