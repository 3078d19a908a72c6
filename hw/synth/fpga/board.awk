# Joins a board to a system. Reads Yosys's list of the system's ports, then the board's file.
#
# In the folder `out` it writes board.v, the top module; pins.pcf; and wired.v, the board as a
# simulation sees it. It also takes `hertz`, `console` (a UART's name, or empty), and `image` (the
# parameter that takes image.hex, or empty). With `key` set it only prints that setting.

function fail(text) {
    printf "%s:%s %s\n", ENVIRON["BOARD_FILE"], ended ? "" : FNR ":", text >"/dev/stderr"
    failed = 1
    exit 1
}

# A port's bit as Verilog. It may be written with ! before it.
function signal(word, direction,    name, bit) {
    if (word !~ /^!?[A-Za-z_][A-Za-z0-9_]*(\[[0-9]+\])?$/)
        fail("`" word "` is no port: write such as uart_tx_o, !button or gpio_in_i[0]")
    sub(/^!/, "", word)
    name = bit = word
    sub(/\[.*/, "", name)
    if (directions[name] != direction)
        fail("the system has no " direction " `" name "`; it has" names[direction])
    if (name == word && widths[name] > 1)
        fail("`" name "` has " widths[name] " bits: name one, such as " name "[0]")
    bit = name == word ? 0 : substr(word, length(name) + 2) + 0
    if (bit >= widths[name])
        fail("`" name "` has no bit " bit)
    word = name "[" bit "]"
    if (direction == "input" && word in driven)
        fail("`" word "` has its level from line " driven[word] " already")
    if (direction == "input")
        driven[word] = FNR
    return word
}

function sign(word) {
    return word ~ /^!/ ? "!" : ""
}

function take_pin(pin) {
    if (pin !~ /^[A-Z]*[0-9]+$/)
        fail("`" pin "` is no pin: write such as 35 or J3")
    if (pin in taken)
        fail("pin " pin " is on line " taken[pin] " already")
    taken[pin] = FNR
    pcf = pcf "set_io pin_" pin " " pin "\n"
}

function read_pin(pin,    i, part, level, enable, input) {
    take_pin(pin)
    for (i = 3; i <= NF; i += 2) {
        if (i == NF || $i !~ /^(in|out|if)$/ || $i in part)
            fail("a pin takes `in PORT`, `out PORT` and `if PORT`, each at most once")
        part[$i] = $(i + 1)
    }
    if (!("out" in part) && (!("in" in part) || "if" in part))
        fail("a pin needs `in` or `out`, and `if` needs `out`")
    level = "out" in part ? sign(part["out"]) signal(part["out"], "output") : "1'b0"
    enable = "if" in part ? sign(part["if"]) signal(part["if"], "output") : "1'b" ("out" in part)
    body = body "  wire level_" pin ";\n" \
        "  SB_IO #(.PIN_TYPE(6'b101001), .PULLUP(1'b1)) pad_" pin " (.PACKAGE_PIN(pin_" pin "),\n" \
        "    .D_IN_0(level_" pin "), .D_OUT_0(" level "), .OUTPUT_ENABLE(" enable "));\n"
    if ("in" in part) {
        input = signal(part["in"], "input")
        body = body "  assign " input " = " sign(part["in"]) "level_" pin ";\n"
    }
    ports = ports ",\n  inout wire pin_" pin
    wires = wires "  tri1 pin_" pin ";\n"
    joints = joints ", .pin_" pin "(pin_" pin ")"
    if (input == console "_rx_i[0]")
        wires = wires "  assign pin_" pin " = rx;\n"
    if (level == console "_tx_o[0]")
        wires = wires "  assign tx = pin_" pin ";\n"
}

function read_setting(form, example) {
    if ($1 in settings)
        fail("`" $1 "` is given twice")
    settings[$1] = $0
    sub(/^[a-z]+[ \t]+/, "", settings[$1])
    if (NF < 2 || settings[$1] !~ form)
        fail("`" $1 "` takes " example)
}

# The PLL's parameters, if it can make the clock within 0.1%.
function pll(megahertz,    command, found) {
    command = sprintf("icepll -i %s -o %.6f 2>&1", megahertz, hertz / 1e6)
    while ((command | getline) > 0)
        found[$1] = $2
    if (close(command) != 0)
        fail("an iCE40's PLL cannot make " hertz / 1e6 " MHz from " megahertz " MHz: " $0)
    if ((found["F_PLLOUT:"] * 1e6 / hertz - 1) ^ 2 > 1e-6)
        fail("the PLL cannot make " hertz / 1e6 " MHz from " megahertz " MHz: the nearest is " \
             found["F_PLLOUT:"] + 0 " MHz")
    return ".FEEDBACK_PATH(\"SIMPLE\"), .DIVR(4'd" found["DIVR:"] "), .DIVF(7'd" found["DIVF:"] \
        "),\n    .DIVQ(3'd" found["DIVQ:"] "), .FILTER_RANGE(3'd" found["FILTER_RANGE:"] ")"
}

function clock(megahertz, kind) {
    if (megahertz * 1e6 == hertz)
        return "  assign {clk_i, locked} = {pin_" crystal[1] ", 1'b1};\n"
    return "  SB_PLL40_" toupper(kind) " #(" pll(megahertz) ") pll (\n    ." \
        (kind == "pad" ? "PACKAGEPIN" : "REFERENCECLK") "(pin_" crystal[1] "), " \
        ".PLLOUTGLOBAL(clk_i), .LOCK(locked), .RESETB(1'b1), .BYPASS(1'b0));\n"
}

function write_board(    file, i, name, bit, connections) {
    for (i = 1; i <= port_count; i++) {
        name = order[i]
        declarations = declarations "  wire [" widths[name] - 1 ":0] " name ";\n"
        connections = connections (name == "button" ? "" : ",\n    ." name "(" name ")")
        for (bit = 0; directions[name] == "input" && bit < widths[name]; bit++)
            if (!((name "[" bit "]") in driven) && name != "button")
                fail("the input " name "[" bit "] needs a `pin` or a `tie`")
    }
    if (!("button[0]" in driven))
        body = body "  assign button = 1'b0;\n"
    body = clock(crystal[2], crystal[3]) body
    file = out "/board.v"
    print "module sz32_board (\n  input wire pin_" crystal[1] ports "\n);" >file
    print "  wire clk_i, rst_i, locked;\n" declarations body >file
    print "  sz32_board_reset #(.HERTZ(" hertz ")) reset (.clk_i(clk_i), .locked_i(locked)," >file
    print "    .button_i(button), .line_i(" (console ? console "_rx_i" : "1'b1") "), .rst_o(rst_i));" >file
    print "  " module (image ? " #(." image "(\"" out "/image.hex\"))" : "") " soc (" >file
    print "    .clk_i(clk_i),\n    .rst_i(rst_i)" connections "\n  );\nendmodule" >file

    printf "%s", pcf >(out "/pins.pcf")

    file = out "/wired.v"
    print "`timescale 1ns / 1ps\nmodule wired (input wire rx, output wire tx);" >file
    print "  reg crystal = 1'b0;\n  always #(500.0 / " crystal[2] ") crystal = !crystal;" >file
    print wires "  sz32_board board (.pin_" crystal[1] "(crystal)" joints ");\nendmodule" >file
}

function add_port(direction, width, name) {
    order[++port_count] = name
    directions[name] = direction
    widths[name] = width
    names[direction] = names[direction] " " name
}

BEGIN {
    add_port("input", 1, "button")
}

!key && NR == FNR {
    if ($1 == "module")
        module = $2
    else if (NF == 3 && $3 != "clk_i" && $3 != "rst_i")
        add_port($1, substr($2, 2) + 1, $3)
    next
}

{
    sub(/^\357\273\277/, "")
    sub(/#.*/, "")
    gsub(/^[ \t]+|[ \t\r]+$/, "")
}

NF == 0 || key && ($1 == "pin" || $1 == "tie") {
    next
}

$1 == "device" {
    read_setting("^(lp|hx|up|u)[0-9]k$", "an iCE40 with block RAM, such as up5k or hx8k")
    next
}

$1 == "package" {
    read_setting("^[a-z0-9:]+$", "a name such as sg48")
    next
}

$1 == "system" {
    read_setting(".", "a description's path")
    next
}

$1 == "crystal" {
    read_setting("^[^ \t]+[ \t]+[1-9][0-9]*([.][0-9]+)?[ \t]+(pad|core)$",
                 "a pin, its MHz, and `pad` or `core`")
    split(settings["crystal"], crystal)
    take_pin($2)
    next
}

$1 == "pin" {
    read_pin($2)
    next
}

$1 == "tie" {
    if (NF != 3 || $2 ~ /^!/ || $3 !~ /^[01]$/)
        fail("`tie` takes an input, and 0 or 1")
    body = body "  assign " signal($2, "input") " = 1'b" $3 ";\n"
    next
}

{
    fail("`" $1 "` is none of: device, package, crystal, system, pin, tie")
}

END {
    if (failed)
        exit 1
    ended = 1
    split("device package crystal system", needed)
    for (i = 1; i in needed; i++)
        if (!(needed[i] in settings))
            fail("it lacks `" needed[i] "`")
    if (key)
        print settings[key]
    else
        write_board()
}
