#!/bin/sh
# The commands that turn Verilog into a shared library. Each runs in a work folder that holds this
# file and its neighbours, and the core's Verilog under core/. All paths are relative, so that
# neither Verilator nor GCC meets a space. This file is part of every cache key.
#
#   recipe.sh runtime PART                  compiles a part of Verilator's runtime: runtime-PART.o
#   recipe.sh ports MODULE                  lists the module's ports in ports/Vports.h
#   recipe.sh verilate WAVE EFFORT FLAG...  writes the design as C++
#   recipe.sh compile WAVE EFFORT           links that and runtime-*.o into design.so
set -eu

verilate() {
    verilator --cc --no-timing --timescale 1ns/1ps -Wno-fatal -Icore "$@"
}

compile() {
    include=$(verilator --getenv VERILATOR_ROOT)/include
    g++ -std=gnu++17 -pipe -w -fPIC -fvisibility=hidden -fcf-protection=none -fno-stack-protector \
        -ffunction-sections -fdata-sections -I. -isystem "$include" -isystem "$include/vltstd" \
        -include hooks.h "$@"
}

runtime() {
    case $1 in
    base) files="verilated.cpp verilated_dpi.cpp verilated_threads.cpp" effort=-O0 ;;
    fst) files="fst_hooks.h verilated_fst_c.cpp" effort=-O1 ;;
    vcd) files=verilated_vcd_c.cpp effort=-O1 ;;
    esac
    for file in $files; do echo "#include <$file>"; done >runtime.cpp
    compile "$effort" -c runtime.cpp -o "runtime-$1.o"
}

# Style is the user's own affair; the warnings that are left point at likely faults.
ports() {
    verilate -Wno-lint -Wno-style -Wno-UNOPTFLAT -Wno-TIMESCALEMOD -Wno-ASSIGNDLY -Wno-STMTDLY \
        -Wno-COMBDLY -Wno-INITIALDLY -Wwarn-IMPLICIT -Wwarn-SELRANGE \
        --top-module "$1" --prefix Vports --Mdir ports core/*.*v 2>messages || status=$?
    sed '/In file included from core\.sv$/d' messages # that file is ours, not the user's
    return "${status:-0}"
}

design() {
    case $1 in
    fst) trace=--trace-fst ;;
    vcd) trace=--trace ;;
    *) trace=--no-trace ;;
    esac
    # An x is random under --random-start, except in a tuned build, which skips the logic behind it.
    case $2 in
    tuned) shift 2 && set -- --x-assign fast -fno-split -fno-dfg "$@" ;;
    *) shift 2 && set -- --x-assign unique "$@" ;;
    esac
    verilate -O3 "$trace" --trace-max-array 64 --output-split 0 --top-module sz32_bench \
        --prefix Vbench --Mdir design "$@" core/*.*v bench.sv
}

# One unit, so that the bench's functions inline and Verilator's headers are read once.
library() {
    case $1 in
    fst) wave="-DSZ32_WAVE_FST -lz" ;;
    vcd) wave=-DSZ32_WAVE_VCD ;;
    *) wave= ;;
    esac
    case $2 in
    tuned) effort="-O2" && sh fuse.sh design >fused.h ;;
    *) effort=-O1 && : >fused.h ;;
    esac
    for file in bench.c design/*.cpp fused.h wrapper.cpp; do
        echo "#include \"$file\""
    done >unit.cpp
    # shellcheck disable=SC2086 # each holds several flags
    compile -Idesign $effort -shared unit.cpp runtime-*.o $wave -pthread \
        -Wl,--gc-sections,-z,defs,-Bsymbolic -o design.so
}

step=$1
shift
case $step in
runtime) runtime "$@" ;;
ports) ports "$@" ;;
verilate) design "$@" ;;
compile) library "$@" ;;
esac
