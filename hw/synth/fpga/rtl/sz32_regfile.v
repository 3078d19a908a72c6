// Stands in for the cores' register file on an FPGA: a copy in block RAM for each read port.
// It has no second write port, so it serves classic alone.

`default_nettype none

module sz32_regfile (
  input  wire        clk_i,

  input  wire [ 3:0] a_reg_i,
  output wire [31:0] a_data_o,
  input  wire [ 3:0] b_reg_i,
  output wire [31:0] b_data_o,
  input  wire [ 3:0] c_reg_i,
  output wire [31:0] c_data_o,
  input  wire [ 3:0] peek_reg_i,
  output wire [31:0] peek_data_o,

  input  wire        write_i,
  input  wire [ 3:0] write_reg_i,
  input  wire [31:0] write_data_i,
  /* verilator lint_off UNUSEDSIGNAL */
  input  wire        update_i,
  input  wire [ 3:0] update_reg_i,
  input  wire [31:0] update_data_i
  /* verilator lint_on UNUSEDSIGNAL */
);
  sz32_bank u_banks[3:0] (
    .clk_i       (clk_i),
    .read_reg_i  ({a_reg_i, b_reg_i, c_reg_i, peek_reg_i}),
    .read_data_o ({a_data_o, b_data_o, c_data_o, peek_data_o}),
    .write_i     (write_i),
    .write_reg_i (write_reg_i),
    .write_data_i(write_data_i)
  );
endmodule

`default_nettype wire
