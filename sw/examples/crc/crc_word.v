// The CRC in a, with the word in b taken in: 32 steps of a shift register, as plain logic.

`default_nettype none

module crc_word (
  input  wire [31:0] a_i,
  input  wire [31:0] b_i,
  output reg  [31:0] result_o
);
  integer step;
  always @* begin
    result_o = a_i ^ b_i;
    for (step = 0; step < 32; step = step + 1)
      result_o = {result_o[30:0], 1'b0} ^ {32{result_o[31]}} & 32'h04c11db7;
  end
endmodule

`default_nettype wire
