// Which bits of its control word an instruction needs once it is decoded, and which operands.

`default_nettype none

module sz32_needs (
  input  wire [63:0] op_i,
  output wire [63:0] bits_o,
  output wire        b_o,
  output wire        test_o
);
  `include "sz32_op.vh"

  function has(input [63:0] op, input [63:0] bits);
    has = |(op & bits);
  endfunction

  wire [63:0] result = op_i & RESULT, test = op_i & TEST;

  wire is_long  = has(op_i, MULTIPLIES | DIVIDES);
  wire accesses = has(op_i, LOADS | STORES | TWO_WORDS);
  wire computes = has(op_i, WRITES) && !has(op_i, LOADS) && !is_long
               && (!has(op_i, TWO_WORDS) || result == IS_B);
  wire adds     = computes && result == IS_SUM || has(op_i, SETS_FLAGS | AT_SUM)
               || has(op_i, UPDATES) && !has(op_i, PAIR);
  wire shifts   = computes && result == IS_LOGIC;
  wire compares = test == IF_EQUAL || test == IF_LESS || test == IF_DISJOINT;
  wire extended = has(op_i, LOADS) && has(op_i, BYTE | HALF);

  assign test_o = has(op_i, BRANCHES | ONLY_IF) || computes && result == IS_TEST;
  assign b_o    = adds || compares || is_long || computes && result == IS_B
               || shifts && ((op_i & LOGIC_OR) != LOGIC_A || has(op_i, BY_B));

  assign bits_o = A_SP | A_NONE | B_N2 | B_N3 | SETS_FLAGS | WRITES | UPDATES | BRANCHES | JUMPS
                | LOADS_PC | TWO_WORDS | LOADS | STORES | LIST | STORES_IMM4 | STORES_LINK
                | MULTIPLIES | DIVIDES | ADDS_C
                | {64{adds}} & (SCALED | NOT_A | BORROWS | WITH_C)
                | {64{computes}} & RESULT
                | {64{has(op_i, WRITES)}} & ONLY_IF
                | {64{has(op_i, UPDATES)}} & PAIR
                | {64{shifts}} & (LOGIC_OR | BY_SHIFT)
                | {64{shifts && !has(op_i, BY_SHIFT)}} & (BY_COUNT | BY_B)
                | {64{shifts && has(op_i, BY_COUNT | BY_B)}} & SHIFT
                | {64{test_o}} & TEST
                | {64{compares}} & OPPOSITE
                | {64{has(op_i, BRANCHES)}} & FAR
                | {64{accesses}} & (AT_SUM | BYTE | HALF)
                | {64{is_long}} & UPPER
                | {64{is_long || extended || test == IF_LESS}} & SIGNED;
endmodule

`default_nettype wire
