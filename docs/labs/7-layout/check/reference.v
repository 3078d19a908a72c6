// What each part must do, in the fewest words and with no thought for its cost.

`default_nettype none

module adder_reference (
  input  wire [31:0] a_i,
  input  wire [31:0] b_i,
  output wire [31:0] sum_o
);
  assign sum_o = a_i + b_i;
endmodule

module shifter_reference (
  input  wire [31:0] value_i,
  input  wire [ 4:0] count_i,
  input  wire [ 1:0] kind_i,
  output reg  [31:0] result_o
);
  always @* begin
    case (kind_i)
      2'd0: result_o = value_i << count_i;
      2'd1: result_o = value_i >> count_i;
      2'd2: result_o = $signed(value_i) >>> count_i;
      2'd3: result_o = value_i >> count_i | value_i << 6'd32 - {1'b0, count_i};
    endcase
  end
endmodule

module leading_reference (
  input  wire [31:0] value_i,
  output reg  [ 5:0] zeros_o
);
  integer i;
  always @* begin
    zeros_o = 6'd0;
    for (i = 0; i < 32; i = i + 1) zeros_o = zeros_o + {5'd0, value_i >> i == 32'd0};
  end
endmodule

`default_nettype wire
