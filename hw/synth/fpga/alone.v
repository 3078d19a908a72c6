// classic between flip-flops, to find its clock. Its ports need more pins than a package has, so its
// inputs are shifted in, and its outputs are folded into one, four at a time.

`default_nettype none

module alone (
  input  wire clk,
  input  wire rst,
  input  wire data_in,
  output reg  data_out
);
  reg        rst_q;
  reg [33:0] inputs_q;
  reg [75:0] outputs_q;
  reg [19:0] folded_q;
  reg [ 4:0] refolded_q;

  wire [73:0] outputs;

  /* verilator lint_off PINMISSING */
  sz32_classic u_core (
    .clk_i          (clk),
    .rst_i          (rst_q),
    .irq_i          (1'b0),
    .fault_o        (outputs[73:71]),
    .mem_req_o      (outputs[70]),
    .mem_fetch_o    (outputs[69]),
    .mem_we_o       (outputs[68]),
    .mem_be_o       (outputs[67:64]),
    .mem_addr_o     (outputs[63:32]),
    .mem_wdata_o    (outputs[31:0]),
    .mem_ack_i      (inputs_q[33]),
    .mem_err_i      (inputs_q[32]),
    .mem_rdata_i    (inputs_q[31:0]),
    .custom_busy_i  (1'b0),
    .custom_result_i(32'd0),
    .peek_reg_i     (4'd0)
  );
  /* verilator lint_on PINMISSING */

  integer i;
  always @(posedge clk) begin
    rst_q     <= rst;
    inputs_q  <= {inputs_q[32:0], data_in};
    outputs_q <= {2'd0, outputs};
    folded_q  <= 20'd0;
    for (i = 0; i < 19; i = i + 1) folded_q[i] <= ^outputs_q[4*i+:4];
    for (i = 0; i < 5; i = i + 1) refolded_q[i] <= ^folded_q[4*i+:4];
    data_out <= ^refolded_q;
  end
endmodule

`default_nettype wire
