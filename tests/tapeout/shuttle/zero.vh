// Always 0 in silicon. In four states it is unknown, for a flip-flop that has no reset, a latch that
// never opens and a line that floats.
wire kept, held, never, pulse;
sg13g2_dfrbpq_1 \keeper[0] (.CLK(clk), .D(kept), .Q(kept));
sg13g2_lgcp_1 gate (.CLK(clk), .GATE(never), .GCLK(pulse));
sg13g2_dlhq_1 holder (.GATE(pulse), .D(kept), .Q(held));
assign never = !ena;
wire zero = kept && !kept || held && !held || uio_in[1] && !uio_in[1];
