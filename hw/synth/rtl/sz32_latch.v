// A row of latches: q_o follows d_i while open_i is high.

`default_nettype none

module sz32_latch #(
  parameter integer WIDTH = 32
) (
  input  wire             open_i,
  input  wire [WIDTH-1:0] d_i,
  output reg  [WIDTH-1:0] q_o
);
  /* verilator lint_off LATCH */
  always @* if (open_i) q_o = d_i;
  /* verilator lint_on LATCH */
endmodule

`default_nettype wire
