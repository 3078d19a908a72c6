// The cells whose function Yosys cannot take from the liberty file, or takes badly.

module sg13g2_lgcp_1 (input wire CLK, input wire GATE, output wire GCLK);
  wire enable_q;
  \$_DLATCH_P_ enable (.E(!CLK), .D(GATE), .Q(enable_q));
  assign GCLK = CLK && enable_q;
endmodule

// As in IHP's own model, an unknown select does no harm while the inputs agree.
module sg13g2_mux2_1 (input wire A0, input wire A1, input wire S, output wire X);
  assign X = S ? A1 : A0;
endmodule

// Of a latch with a reset, Yosys 0.23 takes the enable for the data.
module sg13g2_dlhrq_1 (input wire GATE, input wire RESET_B, input wire D, output wire Q);
  \$_DLATCH_P_ latch (.E(GATE || !RESET_B), .D(D && RESET_B), .Q(Q));
endmodule

module sg13g2_dlhr_1 (input wire GATE, input wire RESET_B, input wire D, output wire Q, Q_N);
  \$_DLATCH_P_ latch (.E(GATE || !RESET_B), .D(D && RESET_B), .Q(Q));
  assign Q_N = !Q;
endmodule

module sg13g2_dllr_1 (input wire GATE_N, input wire RESET_B, input wire D, output wire Q, Q_N);
  \$_DLATCH_P_ latch (.E(!GATE_N || !RESET_B), .D(D && RESET_B), .Q(Q));
  assign Q_N = !Q;
endmodule

module sg13g2_dllrq_1 (input wire GATE_N, input wire RESET_B, input wire D, output wire Q);
  \$_DLATCH_P_ latch (.E(!GATE_N || !RESET_B), .D(D && RESET_B), .Q(Q));
endmodule
