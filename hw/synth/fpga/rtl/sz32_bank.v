// Sixteen registers with one read port. Block RAM needs a clock to read, so it reads at the falling
// edge: a register's number has half a clock to get here, and its value half a clock to go on.

`default_nettype none

module sz32_bank (
  input  wire        clk_i,
  input  wire [ 3:0] read_reg_i,
  output reg  [31:0] read_data_o,
  input  wire        write_i,
  input  wire [ 3:0] write_reg_i,
  input  wire [31:0] write_data_i
);
  (* ram_style = "block" *) reg [31:0] regs_q[0:15];

  always @(negedge clk_i) read_data_o <= regs_q[read_reg_i];
  always @(posedge clk_i) if (write_i) regs_q[write_reg_i] <= write_data_i;

  // ABC takes every path for a whole clock long. This shows it the missing half, in picoseconds.
  specify
    $setup(read_reg_i, posedge clk_i, `SZ32_HALF_CLOCK);
    (posedge clk_i => (read_data_o : 32'bx)) = `SZ32_HALF_CLOCK + 2000;
  endspecify
endmodule

`default_nettype wire
