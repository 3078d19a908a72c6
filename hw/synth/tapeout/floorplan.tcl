# OpenROAD step: the outline, the rows, the power grid and, for a shuttle's tile, its pins.

source hw/synth/tapeout/openroad.tcl

# Tiny Tapeout's frame for IHP, in um. Its pins stand along the top edge, from right to left.
proc frame_tiles {tiles} {
    set width [expr {[string index $tiles 0] * 217.44 - 15.36}]
    set height 313.74
    initialize_floorplan -site CoreSite -die_area [list 0 0 $width $height] \
        -core_area [list 2.88 3.78 [expr {$width - 2.87}] [expr {$height - 3.77}]]
    make_all_tracks

    set pins {ena clk rst_n}
    foreach bus {ui_in uio_in uo_out uio_out uio_oe} {
        foreach bit {0 1 2 3 4 5 6 7} {
            lappend pins "$bus\[$bit\]"
        }
    }
    set x 191.04
    foreach pin $pins {
        place_pin -pin_name $pin -layer Metal4 -pin_size {0.3 1} \
            -location [list [format %.2f $x] [format %.2f [expr {$height - 0.5}]]]
        set x [expr {$x - 3.84}]
    }
}

proc make_all_tracks {} {
    foreach layer {Metal1 Metal2 Metal3 Metal4 Metal5} {
        make_tracks $layer -x_offset 0.48 -x_pitch 0.48 -y_offset 0.42 -y_pitch 0.42
    }
    make_tracks TopMetal1 -x_offset 1.64 -x_pitch 3.28 -y_offset 1.64 -y_pitch 3.28
    make_tracks TopMetal2 -x_offset 2 -x_pitch 4 -y_offset 2 -y_pitch 4
}

# The straps are the power pins. The chip around the block crosses them on TopMetal2.
proc make_power_grid {} {
    add_global_connection -net VPWR -pin_pattern {^VDD$} -power
    add_global_connection -net VGND -pin_pattern {^VSS$} -ground
    global_connect
    set_voltage_domain -name CORE -power VPWR -ground VGND
    define_pdn_grid -name grid -voltage_domains CORE -pins TopMetal1
    add_pdn_stripe -grid grid -layer Metal1 -width 0.44 -followpins
    add_pdn_stripe -grid grid -layer TopMetal1 -width 2.2 -spacing 4 -pitch 75.6 -offset 13.6
    add_pdn_connect -grid grid -layers {Metal1 TopMetal1}
    pdngen
}

read_lef $pdk(cells)/lef/sg13g2_tech.lef
read_lef $pdk(cells)/lef/sg13g2_stdcell.lef
read_working_liberty slow
read_verilog $out/netlist.v
link_design $top

if {$tiles ne ""} {
    frame_tiles $tiles
} else {
    initialize_floorplan -site CoreSite -utilization $utilization -core_space {3.78 3.78 2.88 2.88}
    make_all_tracks
}
make_power_grid
close_step floorplan
