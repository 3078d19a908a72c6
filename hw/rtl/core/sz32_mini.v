// mini: the eight base instructions. It is classic with no other feature.

`default_nettype none

module sz32_mini (
  input  wire        clk_i,
  input  wire        rst_i,
  output wire [ 7:0] features_o,
  output wire [ 2:0] fault_o,

  output wire        mem_req_o,
  output wire        mem_fetch_o,
  output wire        mem_we_o,
  output wire [31:0] mem_addr_o,
  output wire [ 3:0] mem_be_o,
  output wire [31:0] mem_wdata_o,
  input  wire        mem_ack_i,
  input  wire        mem_err_i,
  input  wire [31:0] mem_rdata_i,

  output wire        retire_o,
  output wire [31:0] retire_pc_o,
  output wire [31:0] retire_insn_o,
  output wire [ 3:0] retire_flags_o,
  output wire        write_o,
  output wire [ 3:0] write_reg_o,
  output wire [31:0] write_data_o,
  output wire        update_o,
  output wire [ 3:0] update_reg_o,
  output wire [31:0] update_data_o,
  input  wire [ 3:0] peek_reg_i,
  output wire [31:0] peek_data_o,
  output wire [ 3:0] peek_flags_o
);
  /* verilator lint_off PINMISSING */
  sz32_classic #(
    .EXT(0),
    .MUL(0),
    .DIV(0)
  ) u_core (
    .clk_i         (clk_i),
    .rst_i         (rst_i),
    .features_o    (features_o),
    .fault_o       (fault_o),
    .mem_req_o     (mem_req_o),
    .mem_fetch_o   (mem_fetch_o),
    .mem_we_o      (mem_we_o),
    .mem_addr_o    (mem_addr_o),
    .mem_be_o      (mem_be_o),
    .mem_wdata_o   (mem_wdata_o),
    .mem_ack_i     (mem_ack_i),
    .mem_err_i     (mem_err_i),
    .mem_rdata_i   (mem_rdata_i),
    .irq_i         (1'b0),
    .custom_busy_i (1'b0),
    .custom_result_i(32'd0),
    .retire_o      (retire_o),
    .retire_pc_o   (retire_pc_o),
    .retire_insn_o (retire_insn_o),
    .retire_flags_o(retire_flags_o),
    .write_o       (write_o),
    .write_reg_o   (write_reg_o),
    .write_data_o  (write_data_o),
    .update_o      (update_o),
    .update_reg_o  (update_reg_o),
    .update_data_o (update_data_o),
    .peek_reg_i    (peek_reg_i),
    .peek_data_o   (peek_data_o),
    .peek_flags_o  (peek_flags_o)
  );
  /* verilator lint_on PINMISSING */
endmodule

`default_nettype wire
