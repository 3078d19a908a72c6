// Part 1. The low 32 bits of a + b. It is small, and slow.

`default_nettype none

module adder (
  input  wire [31:0] a_i,
  input  wire [31:0] b_i,
  output wire [31:0] sum_o
);
  reg [31:0] carry;  // into each bit

  integer i;
  always @* begin
    carry[0] = 1'b0;
    for (i = 0; i < 31; i = i + 1)
      carry[i+1] = a_i[i] && b_i[i] || (a_i[i] ^ b_i[i]) && carry[i];
  end

  assign sum_o = a_i ^ b_i ^ carry;
endmodule

`default_nettype wire
