# OpenROAD step: detailed routing. This takes most of the flow's time.

source hw/synth/tapeout/openroad.tcl

open_step guide slow
detailed_route -output_drc $out/route.drc -verbose 1
close_step route
