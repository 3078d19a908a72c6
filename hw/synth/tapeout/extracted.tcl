# What the steps that measure the finished block share.

source hw/synth/tapeout/openroad.tcl

proc open_extracted {corner} {
    global out pdk period
    read_liberty $pdk(liberty_$corner)
    read_db $out/finish.odb
    set_period $period
    read_spef $out/chip.spef
}

proc set_period {period} {
    global clock
    constrain $clock $period
    set_propagated_clock [all_clocks]
}

# By bisection, to 0.2%, because a latch that borrows time shows no slack.
proc least_period {long} {
    for {set short 0.0} {$long - $short > 0.002 * $long} {} {
        set middle [expr {($short + $long) / 2}]
        set_period $middle
        set [expr {[worst_slack -max] >= 0 ? "long" : "short"}] $middle
    }
    return $long
}

proc report_of {args} {
    global out
    set scratch $out/scratch.[pid]
    {*}$args > $scratch
    return [read_text $scratch][file delete $scratch]
}

# Those that no timed path reaches, and that are not tied.
proc unconstrained_ends {} {
    set text ""
    set report [report_of check_setup -verbose -unconstrained_endpoints]
    foreach {-> name} [regexp -all -inline -line {^  (\S+)$} $report] {
        set pin [sta::find_pin $name]
        if {$pin eq "NULL" || [sta::pin_sim_logic_value $pin] ni {0 1}} {
            append text "$name is unconstrained\n"
        }
    }
    return $text
}

# OpenSTA times a net that the SPEF file lacks as if it had no wire.
proc unannotated_nets {} {
    set text ""
    set report [report_of report_parasitic_annotation -report_unannotated]
    foreach {-> name} [regexp -all -inline -line {^ +(\S+)$} $report] {
        set pin [sta::find_pin $name]
        if {$pin eq "NULL" || [is_wired $pin]} {
            append text "$name has no extracted wire\n"
        }
    }
    return $text
}

proc is_wired {pin} {
    set end [sta::sta_to_db_pin $pin]
    if {$end eq "NULL"} {
        set end [[ord::get_db_block] findBTerm [get_full_name $pin]]
    }
    set net [$end getNet]
    return [expr {$net ne "NULL" && ![$net isSpecial] &&
                  [llength [$net getITerms]] + [llength [$net getBTerms]] > 1}]
}
