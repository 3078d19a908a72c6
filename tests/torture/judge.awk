# Judges a torture run from left-out.txt, the chosen files, and the drivers' summaries, in that order.
# Each chosen file must pass, or be left out for a listed reason; each driver must reach its end.

# Summaries name a file with one or more of its folders.
function key(path,    parts, count) {
    count = split(path, parts, "/")
    return parts[count - 1] "/" parts[count]
}

function complain(text) {
    print text
    complaints++
}

FILENAME == ARGV[1] {
    if ($0 !~ /^#/ && NF > 1)
        reason[key($1)] = $2
    next
}

FILENAME == ARGV[2] {
    chosen[++chosen_count] = $0
    next
}

/^FAIL: .* execution test/ && key($2) in reason && reason[key($2)] == "fails:" {
    not_run[key($2)] = 1
    next
}

/^PASS: / { passed[key($2)] = 1 }
/^(UNSUPPORTED|UNTESTED|XFAIL): / { not_run[key($2)] = 1 }
/^(FAIL|XPASS|UNRESOLVED): / { failed[key($2)] = 1; print }
/^(ERROR|WARNING): / { complain($0) }
/=== gcc Summary ===/ { drivers_ended++ }

END {
    if (drivers_ended != drivers)
        complain("a driver stopped before its end")
    for (i = 1; i <= chosen_count; i++) {
        file = key(chosen[i])
        if (file in failed)
            failures++
        else if (file in passed && !(file in not_run))
            passes++
        else if (file in reason)
            left_out++
        else
            complain("NOT RUN, and left-out.txt gives no reason: " chosen[i])
    }
    printf "torture: of %d files, %d passed, %d failed, %d left out\n", chosen_count, passes, \
        failures + complaints, left_out
    exit failures + complaints > 0
}
