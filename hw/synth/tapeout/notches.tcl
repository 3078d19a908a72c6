# Part of finish.tcl. The router can leave a notch a few nm deep where a wire jogs between two vias of
# its own net. Its checker misses that, and IHP's spacing rule does not.

# Just under half of the least space between wires, in nm.
set HALF_SPACE 104

proc corners_of {box {x 0} {y 0}} {
    return [list [expr {[$box xMin] + $x}] [expr {[$box yMin] + $y}] \
        [expr {[$box xMax] + $x}] [expr {[$box yMax] + $y}]]
}

# A dictionary from each routing layer to the rectangles that a wire and its vias have there.
proc rectangles_of {wire} {
    set walk [odb::new_dbWirePathItr]
    set path [odb::new_dbWirePath]
    set step [odb::new_dbWirePathShape]
    set rectangles {}
    for {$walk begin $wire} {[$walk getNextPath $path]} {} {
        while {[$walk getNextShape $step]} {
            set shape [odb::dbWirePathShape_shape_get $step]
            if {[$shape isSegment]} {
                dict lappend rectangles [$shape getTechLayer] [corners_of $shape]
                continue
            }
            set via [expr {[$shape getTechVia] eq "NULL" ? [$shape getVia] : [$shape getTechVia]}]
            set bounds [$via getBBox]
            set x [expr {[$shape xMin] - [$bounds xMin]}]
            set y [expr {[$shape yMin] - [$bounds yMin]}]
            foreach box [$via getBoxes] {
                if {[[$box getTechLayer] getRoutingLevel] > 0} {
                    dict lappend rectangles [$box getTechLayer] [corners_of $box $x $y]
                }
            }
        }
    }
    return $rectangles
}

# What growing the rectangles and shrinking them again adds.
proc notches_in {rectangles} {
    global HALF_SPACE
    set metal [odb::newSetFromRect {*}[lindex $rectangles 0]]
    foreach rectangle [lrange $rectangles 1 end] {
        set metal [odb::orSet $metal [odb::newSetFromRect {*}$rectangle]]
    }
    set closed [odb::shrinkSet [odb::bloatSet $metal $HALF_SPACE] $HALF_SPACE]
    return [lmap notch [odb::getRectangles [odb::subtractSet $closed $metal]] {corners_of $notch}]
}

proc fill_notches {} {
    foreach net [[ord::get_db_block] getNets] {
        set wire [$net getWire]
        if {$wire eq "NULL"} continue
        dict for {layer rectangles} [rectangles_of $wire] {
            if {[$layer getRoutingLevel] == 1} continue
            foreach notch [notches_in $rectangles] {
                puts "Filling a notch of [$net getName] on [$layer getName]: $notch"
                lassign $notch left bottom right top
                set encoder [odb::new_dbWireEncoder]
                $encoder append $wire
                $encoder newPath $layer ROUTED
                $encoder addPoint $left $bottom
                $encoder addRect 0 0 [expr {$right - $left}] [expr {$top - $bottom}]
                $encoder end
            }
        }
    }
}
