# Lists the survivors in each FOLDER/CORE/results.txt, and then gives the figures. It fails unless
# lockstep caught 99% of each core's mutants, leaving out only those proved equivalent.

BEGIN { FS = "\t" }

FNR == 1 {
    parts = split(FILENAME, path, "/")
    core = cores[++count] = path[parts - 1]
}

{ total[core]++; number[core, $2]++ }

$2 == "timing" || $2 == "alive" { printf "%s %d, %s: %s\n", core, $1, $2, $4 }

# Rounded down.
function share(part, whole) {
    return whole ? sprintf("%.1f%%", int(1000 * part / whole) / 10) : "-"
}

END {
    row = "%-8s %8s %11s %7s %7s %6s %7s %12s\n"
    printf "\n" row, "core", "mutants", "equivalent", "caught", "timing", "alive", "share",
        "with timing"
    for (i = 1; i <= count; i++) {
        core = cores[i]
        caught = number[core, "caught"] + 0
        timing = number[core, "timing"] + 0
        alive = number[core, "alive"] + 0
        counted = total[core] - number[core, "equivalent"]
        printf row, core, total[core], total[core] - counted, caught, timing, alive,
            share(caught, counted), share(caught + timing, counted)
        if (!counted || 100 * caught < 99 * counted)
            short = short " " core
    }
    if (short)
        print "Under 99% caught:" short
    exit short || !count
}
