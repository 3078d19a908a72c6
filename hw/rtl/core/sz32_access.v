// Steps through an instruction's data accesses: none, one, or one for each word of a list.

`default_nettype none
`include "sz32_isa.vh"

module sz32_access #(
  parameter [0:0] LISTS = 1'b1
) (
  input  wire        clk_i,

  input  wire        start_i,  // a new instruction is in op_i from the next clock on
  input  wire [14:0] list_i,   // with start_i: its list field, whether it has one or not
  input  wire        step_i,   // the access now due, if any, is requested

  input  wire [63:0] op_i,
  input  wire [31:0] frame_i,
  input  wire [31:0] a_i,
  input  wire [31:0] sum_i,

  output wire        first_o,     // there has been no step yet
  output wire        due_o,       // an access is due
  output wire        last_o,      // none comes after it
  output wire        to_pc_o,     // it loads PC
  output wire        listed_o,    // it moves a listed register,
  output reg  [ 3:0] list_reg_o,  // this one
  output wire [31:0] address_o,
  output reg  [31:0] previous_o,  // the address at the last step
  output wire [31:0] move_o       // how far a list moves R15
);
  `include "sz32_op.vh"

  reg        first_q;
  reg [14:0] list_q;  // the registers still to move

  wire        is_list = LISTS && |(op_i & LIST);
  wire [14:0] others  = list_q & (list_q - 15'd1);
  wire [14:0] lowest  = list_q & ~others;

  assign first_o  = !LISTS || first_q;
  assign to_pc_o  = first_o && |(op_i & LOADS_PC);
  assign listed_o = is_list && !to_pc_o && list_q != 15'd0;
  assign due_o    = is_list ? to_pc_o || listed_o : first_o && |(op_i & (LOADS | STORES));
  assign last_o   = !is_list || (to_pc_o ? list_q : others) == 15'd0;

  always @* begin
    list_reg_o = {|(lowest & 15'h7f00), |(lowest & 15'h70f0),
                  |(lowest & 15'h4ccc), |(lowest & 15'h2aaa)};
  end

  assign address_o = !first_o ? previous_o + 32'd4 : |(op_i & AT_SUM) ? sum_i : a_i;
  assign move_o    = |(op_i & STORES) ? frame_i : |(op_i & LOADS_PC) ? -32'd4 - frame_i : -frame_i;

  always @(posedge clk_i) begin
    if (step_i) previous_o <= address_o;

    if (start_i) begin
      first_q <= 1'b1;
      list_q  <= list_i;
    end else if (step_i) begin
      first_q <= 1'b0;
      if (!to_pc_o) list_q <= others;
    end
  end
endmodule

`default_nettype wire
