# Turns a command's --help into its manual page. Takes the variables name, summary, version and
# others. Only argp's layout is known: with `verbatim`, the text stays as it is.

function escape(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/`/, "\\(ga", text)
    gsub(/~/, "\\(ti", text)
    gsub(/\^/, "\\(ha", text)
    return "\\&" text
}

function keep_lines(wanted) {
    if (wanted != kept)
        print wanted ? ".nf" : ".fi"
    kept = wanted
}

function section(title) {
    keep_lines(0)
    if (title != current)
        print ".SH " title
    current = title
}

BEGIN {
    printf ".TH %s 1 \"\" \"sz32 %s\" \"sz32 Manual\"\n", toupper(name), version
    print ".SH NAME\n" substr(escape(name), 3) " \\- " substr(escape(summary), 3)
}

verbatim {
    section("DESCRIPTION")
    verbatim_lines = verbatim_lines escape($0) "\n"
    next
}

/^Usage: / || current == "SYNOPSIS" && /^ / {
    section("SYNOPSIS")
    if (sub(/^ *or: +/, ""))
        print ".br"
    sub(/^Usage: |^ +/, "")
    print escape($0)
    next
}

current == "SYNOPSIS" { section("DESCRIPTION") }

/^$/ {
    keep_lines(0)
    gap = 1
    next
}

/^(Examples?|Commands):$/ {
    section(/^E/ ? "EXAMPLES" : "COMMANDS")
    gap = 0
    next
}

/^(The exit|Exit) status/ {
    section("EXIT STATUS")
    gap = 0
    if ($0 == "Exit status:")
        next
}

current ~ /DESCRIPTION|OPTIONS/ && /^ [^ ]/ {
    section("OPTIONS")
    print ".SS " escape(substr($0, 2))
    next
}

current ~ /DESCRIPTION|OPTIONS/ && match($0, /^  (-., |    )--[^ ]+/) {
    section("OPTIONS")
    option = substr($0, 1, RLENGTH)
    sub(/^ +/, "", option)
    print ".TP\n.B " escape(option)
    $0 = "        " substr($0, RLENGTH + 1)
    gap = 0
}

current == "OPTIONS" && !gap && /^        / {
    sub(/^ +/, "")
    if ($0 != "")
        print escape($0)
    next
}

{
    if (current == "OPTIONS")
        section("NOTES")
    else if (gap)
        print ".PP"
    gap = 0
    keep_lines($0 ~ /^ /)
    print escape($0)
}

END {
    if (verbatim)
        printf ".nf\n%s.fi\n", verbatim_lines
    section("SEE ALSO")
    print escape(others) ",\nand the manual in share/sz32/docs under the installation\\(aqs prefix."
}
