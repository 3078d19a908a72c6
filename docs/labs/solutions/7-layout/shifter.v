// One rotator for all four. A mask then replaces the bits that came round.

`default_nettype none

module shifter (
  input  wire [31:0] value_i,
  input  wire [ 4:0] count_i,
  input  wire [ 1:0] kind_i,  // 0 lsl, 1 lsr, 2 asr, 3 ror
  output wire [31:0] result_o
);
  wire is_left = kind_i == 2'd0;
  wire fill    = kind_i == 2'd2 && value_i[31];

  wire [4:0] turn = is_left ? -count_i : count_i;

  wire [31:0] by1  = turn[0] ? {value_i[0], value_i[31:1]} : value_i;
  wire [31:0] by2  = turn[1] ? {by1[1:0], by1[31:2]} : by1;
  wire [31:0] by4  = turn[2] ? {by2[3:0], by2[31:4]} : by2;
  wire [31:0] by8  = turn[3] ? {by4[7:0], by4[31:8]} : by4;
  wire [31:0] by16 = turn[4] ? {by8[15:0], by8[31:16]} : by8;

  wire [31:0] kept = is_left ? 32'hffffffff << count_i : 32'hffffffff >> count_i | {32{kind_i[0] && kind_i[1]}};

  assign result_o = by16 & kept | {32{fill}} & ~kept;
endmodule

`default_nettype wire
