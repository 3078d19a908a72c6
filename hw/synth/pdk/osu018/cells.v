// Yosys techmap rules for what dfflibmap and ABC do not map: latches and clock gates.
// The library has one latch, open while its clock is high, and no clock gate.

module \$_DLATCH_P_ (input wire E, input wire D, output wire Q);
  LATCH _TECHMAP_REPLACE_ (.CLK(E), .D(D), .Q(Q));
endmodule

module \$_DLATCH_N_ (input wire E, input wire D, output wire Q);
  wire open;
  INVX8 invert (.A(E), .Y(open));
  LATCH _TECHMAP_REPLACE_ (.CLK(open), .D(D), .Q(Q));
endmodule

module sz32_clock_gate (input wire clk_i, input wire enable_i, output wire clk_o);
  wire enable_q;
  \$_DLATCH_N_ enable (.E(clk_i), .D(enable_i), .Q(enable_q));
  AND2X2 gate (.A(clk_i), .B(enable_q), .Y(clk_o));
endmodule
