# OpenROAD step: places the cells and any loose pins, and buffers the long and the heavy nets.

source hw/synth/tapeout/openroad.tcl

# The loads in each square of this many um share one tie cell.
set TIE_SQUARE 50

# Takes the loads off the one tie cell of a kind, so that it does not pull them together. Returns them.
proc untie {master} {
    set loads {}
    foreach cell [[ord::get_db_block] getInsts] {
        if {[[$cell getMaster] getName] ne $master} continue
        set net [[$cell getFirstOutput] getNet]
        if {[llength [$net getBTerms]] > 0} continue
        odb::dbInst_destroy $cell
        lappend loads {*}[$net getITerms]
        odb::dbNet_destroy $net
    }
    return $loads
}

proc tie {master loads} {
    global TIE_SQUARE
    set block [ord::get_db_block]
    foreach load $loads {
        set place [[$load getInst] getLocation]
        set name [join [list $master {*}[lmap at $place {expr {int([microns $at] / $TIE_SQUARE)}}]] _]
        if {![info exists nets($name)]} {
            set nets($name) [odb::dbNet_create $block ${name}_net]
            set cell [odb::dbInst_create $block [[ord::get_db] findMaster $master] $name]
            $cell setLocation {*}$place
            $cell setPlacementStatus PLACED
            [$cell getFirstOutput] connect $nets($name)
        }
        $load connect $nets($name)
    }
}

# Nearly even, which leaves the router the most room.
proc density {} {
    set core [[ord::get_db_block] getCoreArea]
    set share [expr {[cells_area] / [microns [$core dx]] / [microns [$core dy]]}]
    if {$share > 0.9} {
        error "the cells would fill [format %.0f%% [expr {100 * $share}]] of the rows: raise TILES"
    }
    return [expr {min(0.99, $share + 0.06)}]
}

open_step floorplan slow
foreach kind {tie_high tie_low} {
    set loads($kind) [untie [lindex $pdk($kind) 0]]
}
if {$tiles eq ""} {
    global_placement -density [density] -skip_io
    place_pins -hor_layers Metal3 -ver_layers Metal2
}
global_placement -density [density]
foreach kind {tie_high tie_low} {
    tie [lindex $pdk($kind) 0] $loads($kind)
}

estimate_parasitics -placement
buffer_ports -inputs
repair_design -slew_margin 20
legalize
improve_placement
optimize_mirroring
estimate_parasitics -placement
report_worst_slack -max
close_step place
