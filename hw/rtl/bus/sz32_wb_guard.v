// Stands between the bus and a user's block, which may be a classic or a pipelined slave.
//
// It stalls the bus until the block answers, so address and data stay still. It passes the answer on
// through a register, so a block may answer in the clock of the request. If no answer comes, it
// ends the cycle and gives an error. No strobe comes during reset, and that clears it.

`default_nettype none

module sz32_wb_guard #(
  parameter integer PIPELINED = 0,
  parameter integer TIMEOUT = 255,  // the most clocks from a request to its answer
  parameter integer WIDTH = 32
) (
  input  wire             clk_i,

  input  wire             stb_i,
  output wire             stall_o,
  output reg              ack_o,
  output reg              err_o,
  output reg  [     31:0] dat_o,

  output wire             block_cyc_o,
  output wire             block_stb_o,
  input  wire             block_stall_i,
  input  wire             block_ack_i,
  input  wire             block_err_i,
  input  wire [WIDTH-1:0] block_dat_i
);
  localparam integer BITS = $clog2(TIMEOUT + 1);

  reg            taken_q;  // a pipelined block has the request
  reg [BITS-1:0] clocks_q;

  // Many a classic slave answers for as long as it sees a strobe, so a clock lies between cycles.
  wire resting = err_o || ack_o && PIPELINED == 0;
  wire ends    = block_cyc_o && (block_ack_i || block_err_i || clocks_q == TIMEOUT[BITS-1:0]);
  wire goes_on = block_cyc_o && !ends;
  wire is_good = block_ack_i && !block_err_i;

  assign block_cyc_o = stb_i && !resting;
  assign block_stb_o = block_cyc_o && !taken_q;
  assign stall_o     = stb_i && !ends;

  always @(posedge clk_i) begin
    ack_o    <= ends && is_good;
    err_o    <= ends && !is_good;
    taken_q  <= PIPELINED != 0 && goes_on && (taken_q || !block_stall_i);
    clocks_q <= goes_on ? clocks_q + 1'b1 : {BITS{1'b0}};
    if (ends) begin
      dat_o            <= 32'd0;
      dat_o[WIDTH-1:0] <= block_dat_i;
    end
  end
endmodule

`default_nettype wire
