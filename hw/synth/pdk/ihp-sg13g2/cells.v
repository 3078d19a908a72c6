// Yosys techmap rules for what dfflibmap and ABC do not map: latches and clock gates.

module \$_DLATCH_P_ (input wire E, input wire D, output wire Q);
  sg13g2_dlhq_1 _TECHMAP_REPLACE_ (.GATE(E), .D(D), .Q(Q));
endmodule

module \$_DLATCH_N_ (input wire E, input wire D, output wire Q);
  sg13g2_dllrq_1 _TECHMAP_REPLACE_ (.GATE_N(E), .RESET_B(1'b1), .D(D), .Q(Q));
endmodule

module sz32_clock_gate (input wire clk_i, input wire enable_i, output wire clk_o);
  sg13g2_lgcp_1 gate (.CLK(clk_i), .GATE(enable_i), .GCLK(clk_o));
endmodule
