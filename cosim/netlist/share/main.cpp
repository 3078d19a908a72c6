// The clock for replay.v, in Verilator.
#include "Vreplay.h"

int main(int argc, char **argv)
{
    VerilatedContext context;
    context.commandArgs(argc, argv);
    Vreplay replay{&context};
    for (replay.clk = 0; !context.gotFinish(); replay.clk ^= 1)
        replay.eval();
}
