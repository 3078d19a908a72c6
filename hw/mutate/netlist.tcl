# Yosys script: makes one netlist of a core that holds all of its mutants, chosen by mutant_i.
#
#   MUTATE_CORE      mini, classic or swift
#   MUTATE_SOURCES   the arguments for read_verilog
#   MUTATE_COUNT     how many mutants
#   MUTATE_SEED      which
#   MUTATE_OUT       the folder for the results
#
# It leaves mutants.txt, with a line for each; `core`, for `sz32 run --rtl`; and the same netlist as
# gates.blif, with its ports.txt, for the proofs.

source hw/mutate/common.tcl

# The word-level circuit that synthesis starts from. As there, an x takes whichever value saves
# logic, so a unit's active_i is gone. So are the ports of the features that are off by default.
proc elaborate {} {
    global env top
    yosys read_verilog -defer {*}$env(MUTATE_SOURCES)
    yosys hierarchy -check -top $top
    yosys proc -norom
    yosys setattr -unset src t:*sz32_*
    yosys flatten
    yosys delete -port w:irq_i w:custom_*
    yosys opt -full
    yosys wreduce
    yosys memory -nordff
    yosys opt -full
    yosys wreduce
    yosys chtype -map {$shiftx} {$shift}
    yosys setundef -zero -undriven
    yosys opt -full
    yosys dffunmap
    yosys opt_clean
    yosys check -assert
}

# The value of each option of a `mutate` command, in a list.
proc options_of {command} {
    set options [dict create -src {} -wire {}]
    foreach {all name value} [regexp -all -inline { (-[a-z]+) (\S+)} $command] {
        dict lappend options $name $value
    }
    return $options
}

# In words: "sz32_alu.v:97: bit 3 of port A of $add (a_i[3]) is stuck at 0".
# A cell that Yosys made has no line, so it goes by the first of its wires that has a name.
proc describe {command cells} {
    set options [options_of $command]
    foreach name {mode cell port portbit wire} {
        set $name [lindex [dict get $options -$name] 0]
    }
    set places [regexp -all -inline {\w+\.vh?:[1-9]\d*} $cell]
    if {$places eq ""} {
        set places [regexp -all -inline {\w+\.vh?:[1-9]\d*} [dict get $options -src]]
    }
    lassign [dict get $cells $cell] type neighbour
    set place [join [lsort -unique -dictionary $places] ", "]
    if {$place eq ""} {
        set place [expr {$neighbour eq "" ? "no line" : "beside $neighbour"}]
    }
    set name [expr {$wire eq "" ? "" : " ($wire\[[dict get $options -wirebit]\])"}]
    set change [dict get {
        inv {is inverted} const0 {is stuck at 0} const1 {is stuck at 1}
        cnot0 {is inverted while bit %d is 0} cnot1 {is inverted while bit %d is 1}
    } $mode]
    if {[string match cnot* $mode]} {
        set change [format $change [dict get $options -ctrlbit]]
    }
    return "$place: bit $portbit of port $port of $type$name $change"
}

# Any pin of any cell may be changed, but for the flip-flops' own: what those take and give is on
# other cells' pins too, and a changed clock is beyond the proofs.
proc mutate {} {
    global env out MUTANT_BITS
    set count $env(MUTATE_COUNT)
    if {![string is digit -strict $count] || $count < 1 || $count >= 1 << $MUTANT_BITS} {
        error "MUTANTS must be from 1 to [expr {(1 << $MUTANT_BITS) - 1}]"
    }
    set CELL {\n  cell (\S+) (\S+)((?:\n    [^\n]*)*)}
    foreach {all type cell pins} [regexp -all -inline $CELL [output_of dump]] {
        dict set cells $cell [list $type [lindex [regexp -inline {connect \S+ \\(\S+)} $pins] 1]]
    }
    yosys mutate -list $count -seed $env(MUTATE_SEED) -ctrl mutant_i $MUTANT_BITS 1 \
        -o $out/mutants.ys t:* {t:$dff} %d
    yosys script $out/mutants.ys
    write_text $out/mutants.txt \
        [join [lmap command [read_lines $out/mutants.ys] {describe $command $cells}] \n]

    # A mutant may raise two selects of one multiplexer. This gives that one meaning, for the
    # simulator and the prover alike.
    yosys pmuxtree
    yosys opt_clean
}

proc write_gates {} {
    global out top
    yosys design -push-copy
    write_text $out/ports.txt [output_of portlist $top]
    yosys techmap
    yosys opt_clean
    yosys setundef -zero -undriven
    yosys write_blif $out/gates.blif
    yosys design -pop
}

# Whole wires would look to Verilator like loops, where a mutant joins two of their bits.
proc write_core {} {
    global out top
    yosys rename $top sz32_core
    yosys delete -input i:mutant_i
    yosys opt_clean -purge
    yosys splitnets -driver
    yosys opt_clean -purge
    file delete -force $out/core
    file mkdir $out/core
    file copy hw/mutate/sz32_choice.sv $out/core
    yosys write_verilog -noattr $out/core/netlist.v
    write_text $out/core/netlist.v [regsub endmodule [read_text $out/core/netlist.v] \
        "  sz32_choice u_choice (.mutant_o(mutant_i));\nendmodule"]
}

elaborate
mutate
write_gates
write_core
