# IHP's 0.13 um cells, from IHP-Open-PDK at PDK_ROOT.

if {![info exists env(PDK_ROOT)] || $env(PDK_ROOT) eq ""} {
    error "set PDK_ROOT to a copy of https://github.com/IHP-GmbH/IHP-Open-PDK"
}
set pdk(cells) $env(PDK_ROOT)/ihp-sg13g2/libs.ref/sg13g2_stdcell

set pdk(corners) {slow slow_1p08V_125C typical typ_1p20V_25C fast fast_1p32V_m40C}
dict for {corner ending} $pdk(corners) {
    set pdk(liberty_$corner) $pdk(cells)/lib/sg13g2_stdcell_$ending.lib
}
set pdk(liberty) $pdk(liberty_typical)
if {![file readable $pdk(liberty)]} {
    error "PDK_ROOT is not a copy of https://github.com/IHP-GmbH/IHP-Open-PDK:\
           there is no $pdk(liberty)"
}

set pdk(driver) sg13g2_buf_4
set pdk(load) 0.01
set pdk(gate_setup) 0.1

# Each is a cell and its pins.
set pdk(tie_high) {sg13g2_tiehi L_HI}
set pdk(tie_low) {sg13g2_tielo L_LO}
set pdk(buffer) {sg13g2_buf_1 A X}
