# What the Yosys scripts share.

source hw/synth/common.tcl

set STORAGE {t:$_*DFF* t:$_DLATCH*}

# Yosys gives Tcl no results, so they pass through a file.
proc output_of {args} {
    global out
    set scratch $out/scratch.[pid]
    yosys tee -q -o $scratch {*}$args
    set text [read_text $scratch]
    file delete $scratch
    return $text
}

proc names_of {args} {
    return [regexp -all -inline -line {[^/\n]+$} [output_of select -list {*}$args]]
}

# By way of a file, because Yosys reads a name in a command as a pattern.
proc select_names {module names} {
    global out
    set scratch $out/scratch.[pid]
    write_text $scratch [join [lmap name $names {string cat $module/ $name}] \n] -nonewline
    yosys select -read $scratch
    file delete $scratch
}
