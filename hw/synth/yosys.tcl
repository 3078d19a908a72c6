# What the Yosys scripts share.

source hw/synth/common.tcl

set STORAGE {t:$_*DFF* t:$_DLATCH*}

# By way of a file, because Yosys reads a name in a command as a pattern.
proc select_names {module names} {
    global out
    set scratch $out/scratch.[pid]
    write_text $scratch [join [lmap name $names {string cat $module/ $name}] \n] -nonewline
    yosys select -read $scratch
    file delete $scratch
}
