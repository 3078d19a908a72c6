// Yosys techmap rule: a flip-flop or latch loses all but its output. See wrap.tcl.

(* techmap_celltype = "$_DFF_P_ $_DLATCH_P_ $_DLATCH_N_" *)
module sz32_to_probe (input wire C, input wire D, input wire E, output wire Q);
  sz32_probe _TECHMAP_REPLACE_ (.Q(Q));
endmodule
