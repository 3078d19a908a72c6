# Yosys script: from Verilog to the netlist that is measured, and the observer that lets it run in
# lockstep. SYNTH_SOURCES holds the arguments for read_verilog; see common.tcl for the rest.

source hw/synth/common.tcl

set TRACE_PORTS {features_o retire_* write_* update_* peek_*}
set STORAGE {t:$_*DFF* t:$_DLATCH*}

# A clock gate is as large as the multiplexers of two flip-flops.
set LEAST_GATED 3

# Yosys gives Tcl no results, so they pass through a file.
proc output_of {args} {
    global out
    yosys tee -q -o $out/scratch {*}$args
    set text [read_text $out/scratch]
    file delete $out/scratch
    return $text
}

proc names_of {args} {
    return [regexp -all -inline -line {[^/\n]+$} [output_of select -list {*}$args]]
}

# Yosys reads a name in a selection as a pattern.
proc select_cells {names} {
    global out top
    write_text $out/scratch [join [lmap name $names {string cat $top/ $name}] \n]
    yosys select -read $out/scratch
    file delete $out/scratch
}

# A liberty file may give wrong areas, and ABC would believe them.
proc write_liberty_with_layout_areas {path} {
    global pdk
    set areas [cell_areas]
    write_text $path [join [lmap line [split [read_text $pdk(liberty)] \n] {
        regexp {^\s*cell\s*\("?(\w+)} $line -> cell
        expr {[regexp {^\s*area\s*:} $line] ? "area : [dict get $areas $cell];" : $line}
    }] \n]
}

proc elaborate {} {
    global env top
    yosys read_verilog -lib hw/synth/rtl/sz32_clock_gate.v
    yosys read_verilog -defer {*}$env(SYNTH_SOURCES)
    yosys hierarchy -check -top $top
    yosys proc -norom
    yosys flatten
    yosys check -assert
}

# The trace outputs become inner wires, kept for the observer. Returns their names.
proc hide_trace_outputs {} {
    global TRACE_PORTS
    set names [names_of {*}[lmap port $TRACE_PORTS {string cat o: $port}]]
    foreach name $names {
        yosys setattr -set keep 1 w:$name
        yosys delete -output w:$name
    }
    return $names
}

# Leaves simple gates, and flip-flops and latches named after their registers.
proc make_gates {} {
    global top STORAGE
    yosys synth -top $top -nofsm -noshare -run coarse:fine
    yosys opt -fast -full
    yosys memory_map
    yosys opt -full
    yosys techmap -map +/techmap.v -map hw/synth/map/carries.v
    yosys opt -fast
    yosys rename -wire {*}$STORAGE
}

proc drop_trace_logic {outputs} {
    foreach name $outputs {
        yosys setattr -unset keep w:$name
    }
    yosys delete -input i:peek_*
    yosys opt_clean -purge
}

proc gate_clocks {} {
    global LEAST_GATED
    # By way of the kind whose reset needs its enable, so that the enable survives.
    set kinds {-cell $_DFF_P_ x -cell $_DFFE_PP_ x -cell $_DLATCH_?_ x}
    yosys dfflegalize {*}$kinds -cell {$_SDFFCE_PP?P_} x
    yosys dfflegalize {*}$kinds
    yosys opt_merge {t:$_*DFF*} {t:$_DLATCH*} %u %n

    set groups {}
    set pattern {cell \S+ \\(\S+)\n[^\n]*\n[^\n]*\n\s*connect \\E ([^\n]*)}
    foreach {-> name enable} [regexp -all -inline $pattern [output_of dump {t:$_DFFE_PP_}]] {
        dict lappend groups $enable $name
    }
    select_cells [concat {*}[lmap group [dict values $groups] {
        expr {[llength $group] >= $LEAST_GATED ? $group : [continue]}
    }]]
    yosys techmap -map hw/synth/map/gated.v
    yosys select -clear
    yosys opt_merge -share_all t:sz32_clock_gate
}

proc map_to_cells {} {
    global out pdk
    write_liberty_with_layout_areas $out/cells.lib
    write_text $out/abc.constraints "set_driving_cell $pdk(driver)\nset_load $pdk(load)"
    yosys read_liberty -lib $out/cells.lib
    yosys techmap -map $pdk(folder)/cells.v
    yosys opt_merge -share_all c:*.invert
    yosys dfflibmap -liberty $out/cells.lib
    yosys abc -liberty $out/cells.lib -constr $out/abc.constraints -script hw/synth/map/logic.abc
    yosys opt_clean -purge
}

elaborate
set trace_outputs [hide_trace_outputs]
make_gates
yosys design -save gates
drop_trace_logic $trace_outputs
set storage [names_of {*}$STORAGE]
write_text $out/storage.txt [join $storage \n]
gate_clocks
map_to_cells
yosys stat -liberty $out/cells.lib
yosys splitnets
yosys opt_clean -purge
yosys write_verilog -noattr -simple-lhs -noexpr -nohex -nodec $out/netlist.v
