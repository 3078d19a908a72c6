# Magic script, for the folder `magic`: checks chip.def's design rules, and extracts layout.spice.
# Each broken rule is printed after `BROKEN`; `CHECKED` ends a whole run.

proc check {} {
    drc off
    snap internal
    lef read $::env(TECH)/osu018_stdcells.lef
    def read ../chip.def
    load chip

    # Magic makes an empty cell of one that it has not read, and finds no fault in it.
    if {[cellname list children chip] eq ""} {
        error "the layout has no cells"
    }
    select top cell
    expand
    drc on
    drc check
    drc catchup
    foreach {rule boxes} [drc listall why] {
        set corner [lmap side [lrange [lindex $boxes 0] 0 1] {format %.1f [expr {$side * [cif scale out]}]}]
        puts "BROKEN $rule: [llength $boxes], the first at [join $corner {, }] um"
    }

    extract all
    foreach setting {{hierarchy on} {format ngspice} {scale off} {renumber off} {cthresh infinite}
                     {rthresh infinite} {blackbox on} {subcircuit top on} {global off}} {
        ext2spice {*}$setting
    }
    ext2spice -o ../layout.spice
    puts CHECKED
}

if {[catch check message]} {
    puts $message
}
quit -noprompt
