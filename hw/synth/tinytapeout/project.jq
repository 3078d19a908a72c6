# The files that describe a design to other flows. project.sh calls these filters.

def lines: split("\n") | map(select(. != ""));

def design($settings; $pins; $author; $sources):
    ($settings | lines | map(capture("(?<key>[^=]+)=(?<value>.*)")) | from_entries)
    | (.hertz, .period, .utilization) |= tonumber
    | . + {author: $author, sources: ($sources | lines),
           pins: ($pins | lines | map(capture("(?<pin>\\S+) +(?<use>.*)")))};

# A JSON string is a YAML string too.
def info:
    "project:",
    "  title: \"sz32\"",
    "  author: \(.author | tojson)",
    "  discord: \"\"",
    "  description: \"A 32-bit RISC that runs C from the QSPI Pmod, with a UART and GPIO\"",
    "  language: \"Verilog\"",
    "  clock_hz: \(.hertz)",
    "  tiles: \"\(.tiles)\"",
    "  top_module: \"\(.top)\"",
    "  source_files:",
    "    - \(.sources[] | tojson)",
    "",
    "pinout:",
    (.pins[] | "  \(.pin): \(.use | tojson)"),
    "",
    "yaml_version: 6";

def clocked: {CLOCK_PORT: .clock, CLOCK_PERIOD: .period};

# The shuttle adds the design's name, its files and its outline. It fixes the second group.
def shuttle:
    clocked + {
        VERILOG_INCLUDE_DIRS: ["dir::."],
        PL_TARGET_DENSITY_PCT: 70,
        PL_RESIZER_HOLD_SLACK_MARGIN: 0.1,
        GRT_RESIZER_HOLD_SLACK_MARGIN: 0.05,
        RUN_LINTER: 1,
        LINTER_INCLUDE_PDK_MODELS: 1
    } + {
        FP_SIZING: "absolute",
        TOP_MARGIN_MULT: 1, BOTTOM_MARGIN_MULT: 1, LEFT_MARGIN_MULT: 6, RIGHT_MARGIN_MULT: 6,
        FP_IO_HLENGTH: 2, FP_IO_VLENGTH: 2,
        FP_PDN_VPITCH: 38.87, FP_PDN_MULTILAYER: 0,
        DESIGN_REPAIR_BUFFER_OUTPUT_PORTS: 0,
        RUN_CTS: 1,
        GRT_ALLOW_CONGESTION: 1,
        RUN_KLAYOUT_XOR: 0, RUN_KLAYOUT_DRC: 0,
        MAGIC_DEF_LABELS: 0, MAGIC_WRITE_LEF_PINONLY: 1
    };

def librelane:
    {DESIGN_NAME: .top, PDK: "ihp-sg13g2"} + clocked + {
        VERILOG_FILES: (.sources | map("dir::../src/" + .)),
        VERILOG_INCLUDE_DIRS: ["dir::../src"],
        PNR_SDC_FILE: "dir::chip.sdc",
        SIGNOFF_SDC_FILE: "dir::chip.sdc",
        FP_SIZING: "relative",
        FP_CORE_UTIL: .utilization
    };

def flow_scripts:
    "SZ32_FLOWS := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))",
    "",
    "export PLATFORM = ihp-sg13g2",
    "export DESIGN_NAME = \(.top)",
    "export VERILOG_FILES = $(addprefix $(SZ32_FLOWS)../src/,\(.sources | join(" ")))",
    "export VERILOG_INCLUDE_DIRS = $(SZ32_FLOWS)../src",
    "export SDC_FILE = $(SZ32_FLOWS)chip.sdc",
    "export ABC_CLOCK_PERIOD_IN_PS = \(.period * 1000 | round)",
    "export CORE_UTILIZATION = \(.utilization)",
    "export PLACE_DENSITY = \([.utilization + 10, 99] | min / 100)";
