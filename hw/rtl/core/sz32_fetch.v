// swift's fetch: keeps the word at pc_o coming, and holds it until it is used or dropped.

`default_nettype none
`include "sz32_isa.vh"

module sz32_fetch (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        halted_i,

  output wire        imem_req_o,
  output wire [31:0] imem_addr_o,
  input  wire        imem_ack_i,
  input  wire        imem_err_i,
  input  wire [31:0] imem_rdata_i,

  output reg  [31:0] pc_o,
  output wire        valid_o,    // the word is here,
  output wire        refused_o,  // or memory's refusal is
  output wire [31:0] word_o,

  input  wire        leave_i,    // the word is used, or not wanted after all
  input  wire [31:0] next_pc_i   // the one to fetch instead; pc_o without leave_i
);
  reg        asked_q;   // memory owes an answer,
  reg        wanted_q;  // and it is the one for pc_o
  reg        held_q;
  reg        refused_q;
  reg [31:0] word_q;

  assign valid_o   = held_q || (wanted_q && imem_ack_i);
  assign refused_o = held_q ? refused_q : imem_err_i;
  assign word_o    = held_q ? word_q : imem_rdata_i;

  wire keep = valid_o && !leave_i;

  assign imem_req_o  = (!asked_q || imem_ack_i) && !keep && !halted_i && !rst_i;
  assign imem_addr_o = next_pc_i;

  always @(posedge clk_i) begin
    if (!held_q) begin
      refused_q <= imem_err_i;
      word_q    <= imem_rdata_i;
    end

    if (rst_i) begin
      pc_o     <= `SZ32_RESET_PC;
      asked_q  <= 1'b0;
      wanted_q <= 1'b0;
      held_q   <= 1'b0;
    end else begin
      pc_o     <= next_pc_i;
      asked_q  <= imem_req_o || (asked_q && !imem_ack_i);
      wanted_q <= imem_req_o || (wanted_q && !imem_ack_i && !leave_i);
      held_q   <= keep;
    end
  end
endmodule

`default_nettype wire
