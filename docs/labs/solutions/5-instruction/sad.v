// c, plus the distance between each unsigned byte of a and the same byte of b.

`default_nettype none

module sad (
  input  wire [31:0] a_i,
  input  wire [31:0] b_i,
  input  wire [31:0] c_i,
  output reg  [31:0] result_o
);
  function [31:0] distance(input [7:0] x, input [7:0] y);
    distance = {24'd0, x > y ? x - y : y - x};
  endfunction

  integer i;
  always @* begin
    result_o = c_i;
    for (i = 0; i < 32; i = i + 8) result_o = result_o + distance(a_i[i+:8], b_i[i+:8]);
  end
endmodule

`default_nettype wire
