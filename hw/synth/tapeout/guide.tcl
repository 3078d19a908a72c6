# OpenROAD step: global routing, with a last repair of timing, and diodes or jumpers for antennas.

source hw/synth/tapeout/openroad.tcl

open_step clock
set_propagated_clock [all_clocks]

# The low layers are also needed to reach the pins, so long wires are sent higher.
foreach {layer reserve} {Metal2 0.55 Metal3 0.45 Metal4 0.2 Metal5 0.2} {
    set_global_routing_layer_adjustment $layer $reserve
}
global_route -congestion_iterations 30 -verbose
estimate_parasitics -global_routing

global_route -start_incremental
repair_design -slew_margin 15
repair_timing -setup
repair_timing -hold -hold_margin 0.03
legalize
global_route -end_incremental

repair_antennas sg13g2_antennanp -iterations 5 -ratio_margin 20
check_placement
estimate_parasitics -global_routing
report_worst_slack -max
report_worst_slack -min
close_step guide
