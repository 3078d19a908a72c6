// The cells whose function Yosys cannot take from the liberty file.

module sg13g2_lgcp_1 (input wire CLK, input wire GATE, output wire GCLK);
  wire enable_q;
  \$_DLATCH_P_ enable (.E(!CLK), .D(GATE), .Q(enable_q));
  assign GCLK = CLK && enable_q;
endmodule
