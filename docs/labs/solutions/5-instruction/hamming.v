// The number of bits in which a and b differ.

`default_nettype none

module hamming (
  input  wire [31:0] a_i,
  input  wire [31:0] b_i,
  output reg  [31:0] result_o
);
  integer i;
  always @* begin
    result_o = 32'd0;
    for (i = 0; i < 32; i = i + 1) result_o = result_o + {31'd0, a_i[i] ^ b_i[i]};
  end
endmodule

`default_nettype wire
