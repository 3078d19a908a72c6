// The three parts between registers, for the layout. It is not handed in.

`default_nettype none

module unit (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire [ 2:0] operation_i,  // 0 to 3 shift, 4 and 5 add, 6 and 7 count zeros
  input  wire [31:0] a_i,
  input  wire [31:0] b_i,
  output reg  [31:0] result_o
);
  reg [ 2:0] operation_q;
  reg [31:0] a_q, b_q;

  wire [31:0] sum, shifted;
  wire [ 5:0] zeros;

  adder u_adder (.a_i(a_q), .b_i(b_q), .sum_o(sum));
  shifter u_shifter (.value_i(a_q), .count_i(b_q[4:0]), .kind_i(operation_q[1:0]), .result_o(shifted));
  leading u_leading (.value_i(a_q), .zeros_o(zeros));

  always @(posedge clk_i) begin
    operation_q <= rst_i ? 3'd0 : operation_i;
    a_q         <= a_i;
    b_q         <= b_i;
    result_o    <= !operation_q[2] ? shifted : operation_q[1] ? {26'd0, zeros} : sum;
  end
endmodule

`default_nettype wire
