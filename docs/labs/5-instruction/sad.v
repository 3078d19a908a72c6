// Part 2. c, plus the distance between each unsigned byte of a and the same byte of b.

`default_nettype none

module sad (
  input  wire [31:0] a_i,
  input  wire [31:0] b_i,
  input  wire [31:0] c_i,
  output reg  [31:0] result_o
);
  always @* begin
    result_o = c_i + a_i - b_i;  // Yours.
  end
endmodule

`default_nettype wire
