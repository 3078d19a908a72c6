// Part 2. The four shifts. Each has hardware of its own.

`default_nettype none

module shifter (
  input  wire [31:0] value_i,
  input  wire [ 4:0] count_i,
  input  wire [ 1:0] kind_i,  // 0 lsl, 1 lsr, 2 asr, 3 ror
  output wire [31:0] result_o
);
  wire [31:0] left       = value_i << count_i;
  wire [31:0] right      = value_i >> count_i;
  wire [31:0] arithmetic = $signed(value_i) >>> count_i;
  wire [31:0] rotated    = right | value_i << 6'd32 - {1'b0, count_i};

  assign result_o = kind_i == 2'd0 ? left : kind_i == 2'd1 ? right
                  : kind_i == 2'd2 ? arithmetic : rotated;
endmodule

`default_nettype wire
