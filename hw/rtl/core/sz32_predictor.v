// swift's guesses: which way a conditional branch goes, and where `ret` returns to.
//
// The rule is that backward branches are taken and forward ones are not. A two-bit counter, chosen
// by the branch's address, learns whether to break the rule. Most branches keep it, so they do each
// other little harm when they share a counter, and a small table is enough.

`default_nettype none

module sz32_predictor #(
  parameter integer INDEX_BITS = 4
) (
  input  wire                  clk_i,
  input  wire                  rst_i,

  input  wire [INDEX_BITS-1:0] index_i,
  output wire [           1:0] counter_o,  // 2 and 3 say to break the rule

  input  wire                  learn_i,
  input  wire [INDEX_BITS-1:0] learn_index_i,
  input  wire [           1:0] learn_counter_i,  // what counter_o was for this branch
  input  wire                  broke_rule_i,

  // The last call's return address is right for every function that calls no other.
  input  wire                  call_i,
  input  wire [          31:2] link_i,
  output reg                   linked_o,
  output reg  [          31:2] link_o
);
  localparam integer BITS = 2 << INDEX_BITS;

  reg [BITS-1:0] counters_q;

  assign counter_o = counters_q[{index_i, 1'b0}+:2];

  wire [1:0] up   = {|learn_counter_i, learn_counter_i != 2'd1};
  wire [1:0] down = {&learn_counter_i, learn_counter_i == 2'd2};

  always @(posedge clk_i) begin
    if (call_i) link_o <= link_i;

    if (rst_i) begin
      counters_q <= {BITS{1'b0}};
      linked_o   <= 1'b0;
    end else begin
      if (learn_i) counters_q[{learn_index_i, 1'b0}+:2] <= broke_rule_i ? up : down;
      if (call_i) linked_o <= 1'b1;
    end
  end
endmodule

`default_nettype wire
