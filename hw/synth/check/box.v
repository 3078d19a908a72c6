// Yosys techmap rules for equal.tcl. A flip-flop or latch becomes a box that takes its next value
// and gives the present one. A clock gate's latch becomes a wire.

module \$_DFF_PN0_ (input wire C, input wire R, input wire D, output wire Q);
  sz32_box _TECHMAP_REPLACE_ (.flop(R & (C ? D : Q)), .Q(Q));
endmodule

module \$_DLATCH_P_ (input wire E, input wire D, output wire Q);
  sz32_box _TECHMAP_REPLACE_ (.latch(E ? D : Q), .Q(Q));
endmodule

module \$_DLATCH_N_ (input wire E, input wire D, output wire Q);
  assign Q = D;
endmodule
