# Oklahoma State University's 0.18 um cells, from Debian's qflow-tech-osu018.

set pdk(liberty) /usr/share/qflow/tech/osu018/osu018_stdcells.lib
set pdk(lef) /usr/share/qflow/tech/osu018/osu018_stdcells.lef

# What drives each input, and the load on each output, in pF.
set pdk(driver) INVX1
set pdk(load) 0.02

# An enable must reach its gate this many ns before the clock. That is the gate's own delay, which
# an ideal clock would leave out.
set pdk(gate_setup) 0.1
