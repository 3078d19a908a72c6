# What the two Yosys scripts share. They run in the repository's top folder, and take their settings
# from the environment:
#
#   FORMAL_OUT      the folder for one design's files, which is named after the design
#   FORMAL_SOURCES  for model.tcl: the Verilog files, with -I and -D options
#   FORMAL_STEP     for solve.tcl: proved, covered or mutated
#   FORMAL_SECONDS  for solve.tcl: the most CPU time for one question

set out $env(FORMAL_OUT)
set design [file tail $out]

proc fail {args} {
    global design
    foreach line $args {
        puts stderr "$design: $line"
    }
    exit 1
}

proc lines_of {path} {
    set file [open $path]
    set lines [split [string trim [read $file]] \n]
    close $file
    return $lines
}

# This design's rows of mutants.txt, as {rule clock signal value fault}.
proc mutants {} {
    global design
    set mutants {}
    foreach line [lines_of hw/formal/mutants.txt] {
        set fault [lassign [regexp -all -inline {\S+} $line] designs rule clock signal value]
        set designs [split $designs ,]
        if {$design in $designs || [regsub {_options$} $design {}] in $designs} {
            lappend mutants [list $rule $clock $signal $value [join $fault]]
        }
    }
    return $mutants
}
