#!/usr/bin/env bats
# Submissions as people hand them in, and the files of results.
# shellcheck disable=SC2154,SC2016 # bats sets output and stderr; nothing is to be expanded

load common

readonly RIGHT='ldi #42, r1' WRONG='ldi #41, r1'

@test "the file is found however it is named, placed and saved" {
    put 'class/Zoë de la Cruz/answer.s' "$RIGHT"
    put 'class/single file.s' "$RIGHT"
    put class/shouts/ANSWER.S "$RIGHT"
    put 'class/nested/lab 1/src/answer.s' "$RIGHT"
    put class/nested/__MACOSX/answer.s "$WRONG"
    put 'class/nested/lab 1/src/._answer.s' "$WRONG"
    put class/backup/answer.s "$RIGHT"
    put class/backup/old/answer.s "$WRONG"
    put class/backup/notes.s "$WRONG"
    put 'class/renamed/ada_4711_answer (1).s' "$RIGHT"
    put class/renamed/scratch.s "$WRONG"
    put class/notepad.s.txt "$RIGHT"
    put class/twins/a/answer.s "$RIGHT"
    put class/twins/b/answer.s "$RIGHT"$'\r'
    put class/pair.pdf report
    put class/pair.s "$RIGHT"
    printf '\xef\xbb\xbfldi #1, r2\r\n%s\r\n' "$RIGHT" >class/windows.s
    printf '; a note\r%s' "$RIGHT" >class/mac.s
    printf '%s\r\n' "$RIGHT" | iconv -t UTF-16 >class/wide.s
    put class/.DS_Store litter
    put class/Thumbs.db litter
    put class/__MACOSX/x/answer.s "$WRONG"
    grades 0 "$ANSWER" --class class/ -o out
    holds "$output" '12 of 12 graded, 12 with full marks'
    gets nested 5 'answer.s is taken from lab 1/src/answer.s'
    gets 'Zoë de la Cruz' 5 'The answer, by Zoë de la Cruz'
    gets notepad 5
}

@test "what is ambiguous is left to a person, and what is missing earns nothing" {
    put class/versions/v1/answer.s "$WRONG"
    put class/versions/v2/answer.s "$RIGHT"
    put class/cases/Answer.s "$WRONG"
    put class/cases/answer.S "$RIGHT"
    put class/unnamed/first.s "$WRONG"
    put class/unnamed/second.s "$RIGHT"
    put class/zipped.zip PK
    put class/essay.docx words
    mkdir class/nothing class/pipe
    mkfifo class/pipe/answer.s
    grades 125 "$ANSWER" --class class -o out
    gets versions - 'both v1/answer.s and v2/answer.s could be answer.s'
    gets cases - 'could be answer.s'
    gets unnamed - 'both first.s and second.s'
    gets zipped - 'may be in the archive zipped.zip'
    gets essay 0 'answer.s was not handed in'
    gets nothing 0 'answer.s was not handed in'
    gets pipe 0 'not a plain file'
    grades 125 "$ANSWER" class/versions
    says 'give it with --class'
}

@test "a missing file fails only its own checks, and a student's copy of a lab file is ignored" {
    write_lab 'one.S, two.s, "*.h"' <<'END'
given: value.h
checks:
  - {name: One, program: one.S, registers: {r1: 1}}
  - {name: Two, points: 2, program: two.s, registers: {r1: 2}}
END
    put lab/value.h '#define VALUE 1'
    put work/one.S '#include "value.h"' '#include "mine.h"' 'ldi #VALUE, MINE'
    put work/mine.h '#define MINE r1'
    put work/value.h '#define VALUE 9'
    grades 1 lab work
    holds "$output" 'pass  One' 'two.s was not handed in' 'Score: 1 of 3'
}

@test "a student checks a copy of the lab in place, with no solution, and nothing is written" {
    mkdir 'my lab'
    cp "$ANSWER/lab.yaml" 'my lab'
    cd 'my lab'
    put answer.s "$WRONG"
    grades 1 .
    holds "$output" 'FAIL  R1 is 42: 0 of 5' 'r1 is 0x00000029, and should be 0x0000002a' 'Hint: Use ldi.'
    put answer.s "$RIGHT"
    grades 0 lab.yaml answer.s
    holds "$output" 'Score: 5 of 5'
    [[ $(ls -A) == $'answer.s\nlab.yaml' ]]
    grades 125 . --class ..
    says "only once the lab's solution has passed"
}

@test "results.json has Gradescope's keys, and asks for plain text" {
    put work/answer.s $'.error "<b>\xff\e[31m"'
    put results/stdout "Gradescope's own"
    grades 1 "$ANSWER" work -o results
    jq -e '.score == 0 and (.output | type) == "string" and
        ([.output_format, .test_output_format, .test_name_format] | unique) == ["text"] and
        (.tests[0] | .name == "R1 is 42" and .score == 0 and .max_score == 5 and
            .status == "failed" and (.output | contains("<b>") and (contains("\u001b") | not)))' \
        results/results.json
    [[ -f results/stdout && $(<results/feedback.txt) == "$output" ]]
}

@test "names stay text in the CSV and the page" {
    local name
    for name in '=1+1' '+1' '-1' '@SUM(A1)' ' =1' 'a;=1' $'\t=1' 'Doe, "J"' $'two\nlines' \
        '<script>alert(1)<' "\"'><img src=x>" $'bad\xff' '$(touch gotcha)' 'a#b?c%41'; do
        put "class/$name/answer.s" "$RIGHT"
    done
    put 'class/note/=<i>.zip' PK
    grades 125 "$ANSWER" --class class -o out
    [[ ! -e gotcha && $(wc -l <out/grades.csv) == 16 ]]
    holds "$(<out/grades.csv)" $'\xef\xbb\xbfstudent,status,score,max_score,"R1 is 42",note\r\n' \
        "\"'=1+1\",graded,5,5,5," "\"'+1\"" "\"'-1\"" "\"'@SUM(A1)\"" "\" '=1\"" "\"a;'=1\"" \
        '"\x09=1"' '"Doe, ""J"""' '"two\x0alines"' '"bad\xff"' '"note",not graded,,5,,'
    iconv -f UTF-8 out/grades.csv out/index.html >/dev/null
    page() { xmllint --html --xpath "$1" out/index.html 2>/dev/null; }
    [[ $(page 'count(//script | //img | //i)') == 0 && $(page 'count(//tbody/tr)') == 15 ]]
    [[ $(page 'string(//a[. = "a#b?c%41"]/@href)') == students/a%23b%3Fc%2541/feedback.txt ]]
    [[ $(page 'count(//a[. = "<script>alert(1)<"])') == 1 ]]
}

@test "results replace only earlier results, and leave no student who has gone" {
    put class/ann.s "$RIGHT"
    put class/bob.s "$RIGHT"
    put mine/grades.csv 'my own'
    grades 125 "$ANSWER" --class class -o mine
    says 'holds files that are not grades'
    grades 125 "$ANSWER" --class class -o .
    says 'would replace class'
    [[ $(<mine/grades.csv) == 'my own' ]]
    cd class
    grades 0 "$ANSWER" --class .
    rm bob.s
    grades 0 "$ANSWER" --class .
    [[ $(ls sz32-grades/students) == ann ]]
}

# refuses TEXT: the description on standard input, of a lab that takes a.s.
refuses() {
    write_lab a.s
    grades 125 lab
    says "$1"
}

@test "a mistake in a description is named, with its line" {
    refuses 'lab.yaml:5: unknown key `cylces`: did you mean `cycles`?' <<<'checks: [{name: A, cylces: 1}]'
    refuses '`b.s` is neither in `submit` nor in the lab' <<<'checks: [{name: A, program: b.s}]'
    refuses 'must be a plain path' <<<'checks: [{name: A, program: ../solution/a.s}]'
    refuses 'which a student hands in' <<<'checks: [{name: A, program: a.s, soc: a.s}]'
    refuses 'which a student hands in' <<<'checks: [{name: A, script: a.s}]'
    refuses 'which a student hands in' <<<'checks: [{name: A, program: a.s, judge: a.s}]'
    refuses 'no earlier check is named `A`' <<<'checks: [{name: A, needs: A, program: a.s}]'
    refuses 'two checks are named' <<<'checks: [{name: A, program: a.s}, {name: A, program: a.s}]'
    refuses 'needs `program` or `script`' <<<'checks: [{name: A}]'
    refuses '`cycles` does not go with `script`' <<<'checks: [{name: A, script: x, cycles: 1}]'
    refuses 'cannot be `r16`' <<<'checks: [{name: A, program: a.s, registers: {r16: 1}}]'
    refuses 'regular expression' <<<'checks: [{name: A, program: a.s, report: "("}]'
    put lab/lab.yaml 'version: 2'
    grades 125 lab
    says 'version 2 is for a later release'
    grades 125 nowhere
    says 'cannot read nowhere'
    grades 125 "$ANSWER" nowhere
    says 'cannot read nowhere'
    grades 0 --help
    holds "$output" 'Examples:'
}
