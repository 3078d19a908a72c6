# Reads a netlist, and writes two tasks for tb.v. Between them, each flip-flop and latch shows a random
# level and each clock gate is open, so that a few clocks leave nothing unknown.

function hold(pin, level) {
    forces = forces "  force chip." $2 " ." pin " = 1'b" level ";\n"
    releases = releases "  release chip." $2 " ." pin ";\n"
}

BEGIN { srand(1) }
$1 ~ /^sg13g2_(dfr|dl[hl])/ { hold("Q", int(2 * rand())) }
$1 ~ /^sg13g2_lgcp/ { hold("GATE", 1) }
END { printf "task force_levels;\n%sendtask\n\ntask release_levels;\n%sendtask\n", forces, releases }
