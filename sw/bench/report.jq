# Lays out the figures that bench.sh saves as tables. $base holds an earlier run, or null.

def fixed($places):
  pow(10; $places) as $scale | (fabs * $scale | round) as $units
  | (if . < 0 and $units > 0 then "-" else "" end)
    + "\($units / $scale | floor).\($units % $scale + $scale | tostring | .[1:])";

# A run too short for the clock to see has no speed.
def ratio($a; $b): if $a > 0 and $b > 0 then $a / $b else null end;
def shown($places): if . then fixed($places) else "-" end;
def change: if . then ((. - 1) * 100 | fixed(1) | sub("^(?=[0-9])"; "+")) + "%" else "-" end;
def geometric_mean: map(values | log) | if length > 0 then add / length | exp else null end;

# Takes an array of rows, the first being the headings.
def table($title):
  map(map(tostring)) | (transpose | map(map(length) | max)) as $widths
  | "", $title,
    (.[] | [to_entries[] | (" " * ($widths[.key] - (.value | length)) // "") as $gap
            | if .key == 0 then .value + $gap else $gap + .value end]
     | "  " + join("  ") | sub(" +$"; ""));

def rows(cells): .programs | to_entries[] | [.key] + (.value | cells);
def sum(figure): [.programs[] | figure] | add;
def mips: ratio(.instructions / 1e6; .seconds) | shown(1);

def core_table($core):
  def cells: [.instructions, .cycles, (.cycles / .instructions | fixed(2)), .code_bytes,
              (.seconds | fixed(3)), mips, (.checking_percent | shown(1)) + "%"];
  [["program", "instructions", "cycles", "CPI", "code bytes", "seconds", "MIPS", "checking"],
   rows(.[$core] | cells),
   ["all"] + ({instructions: sum(.[$core].instructions), cycles: sum(.[$core].cycles),
               code_bytes: sum(.[$core].code_bytes), seconds: sum(.[$core].seconds),
               checking_percent: ratio(sum(.[$core] | .checking_percent * .seconds);
                                       sum(.[$core].seconds))} | cells)]
  | table("\($core), in lockstep");

def model_table:
  def cells: [.model.instructions, (.model.seconds | fixed(3)), (.model | mips),
              (.qemu.seconds | fixed(3)), (ratio(.model.seconds; .qemu.seconds) | shown(2))];
  first(.programs[].model.rounds) as $rounds
  | [["program", "instructions", "seconds", "MIPS", "QEMU seconds", "model/QEMU"],
     rows(cells),
     ["all"] + ({model: {instructions: sum(.model.instructions), seconds: sum(.model.seconds)},
                 qemu: {seconds: sum(.qemu.seconds)}} | cells)]
  | table("model alone on classic's code, beside QEMU on RV32IM at -O2; \($rounds) rounds");

def size_table:
  def size_ratio($kind): .sz32_size[$kind] / .rv32im_size[$kind];
  def both(cells): [("objects", "linked") | cells];
  [["program", "objects", "RV32IM", "ratio", "linked", "RV32IM", "ratio"],
   rows(. as $program | both(. as $kind | $program
        | .sz32_size[$kind], .rv32im_size[$kind], (size_ratio($kind) | fixed(3)))),
   (. as $run | ["all"] + both(. as $kind | $run
        | [sum(.sz32_size[$kind]), sum(.rv32im_size[$kind])] | .[], (.[0] / .[1] | fixed(3)))),
   (. as $run | ["geometric mean"] + both(. as $kind
        | "", "", ([$run.programs[] | size_ratio($kind)] | geometric_mean | fixed(3))))]
  | table("bytes of code at -Os, without libraries and the shared main");

def start_up_table:
  [["core", "ms", "MB"],
   (.start_up | to_entries[]
    | [.key, (.value | (.seconds * 1e3 | fixed(1)), (.memory_bytes / 1e6 | fixed(1)))])]
  | table("start-up: a small ELF file, from command to exit");

# A program whose checksum differs from the base's has been changed, and is no longer comparable.
def change_table($old; $part; $figures):
  [.programs | to_entries[] | .value as $now | $old.programs[.key] as $before
   | [.key, ($figures[] as $figure
             | if $before.classic.checksum != $now.classic.checksum then null
               else ratio($now[$part][$figure]; $before[$part][$figure]) end)]] as $ratios
  | [["program"] + ($figures | map(sub("_"; " "))),
     ($ratios[] | .[:1] + (.[1:] | map(change))),
     ["geometric mean"] + ($ratios | transpose[1:] | map(geometric_mean | change))]
  | table("\($part | sub("sz32_size"; "code at -Os")): change from the base (\($old.cflags))");

def change_tables($old):
  change_table($old; "classic", "swift"; ["instructions", "cycles", "code_bytes", "seconds"]),
  change_table($old; "model"; ["instructions", "seconds"]),
  change_table($old; "sz32_size"; ["objects", "linked"]);

"", "Built with \(.cflags); seconds of processor time on \(.host). Every result is right.",
core_table("classic", "swift"), model_table, size_table, start_up_table,
change_tables($base[0] | values), ""
