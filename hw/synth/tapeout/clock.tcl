# OpenROAD step: the clock tree, and then the repair of setup and hold times.

source hw/synth/tapeout/openroad.tcl

open_step place
estimate_parasitics -placement
clock_tree_synthesis -buf_list sg13g2_buf_4 -root_buf sg13g2_buf_4 \
    -sink_clustering_enable -sink_clustering_size 20 -dont_use_dummy_load -apply_ndr none
set_propagated_clock [all_clocks]
legalize
report_design_area

estimate_parasitics -placement
repair_timing -setup
repair_timing -hold -hold_margin 0.04
legalize
estimate_parasitics -placement
report_worst_slack -max
report_worst_slack -min
close_step clock
