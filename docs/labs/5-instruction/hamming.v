// Part 1. The number of bits in which a and b differ.

`default_nettype none

module hamming (
  input  wire [31:0] a_i,
  input  wire [31:0] b_i,
  output reg  [31:0] result_o
);
  always @* begin
    result_o = a_i ^ b_i;  // Yours.
  end
endmodule

`default_nettype wire
