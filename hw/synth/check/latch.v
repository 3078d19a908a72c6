// A latch for simulation without delays. It closes at once, but opens only after the flip-flops
// of the same edge have taken their inputs. The hold checks show that the cells behave so too.

`default_nettype none

module sz32_sim_latch (
  input  wire E,
  input  wire D,
  output reg  Q
);
  reg was_high = 1'b0;
  always @(posedge E or negedge E) was_high <= E;

  /* verilator lint_off LATCH */
  always @* begin
    if (E && was_high) Q = D;
`ifndef VERILATOR
    if (E === 1'bx) Q = 1'bx;
`endif
  end
  /* verilator lint_on LATCH */
endmodule

`default_nettype wire
