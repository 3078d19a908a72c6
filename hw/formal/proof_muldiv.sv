// The real multiply and divide unit keeps the timing of its stand-in, and always finishes. Its
// results are not proved.

`default_nettype none

/* verilator lint_off UNUSEDSIGNAL */
module proof_muldiv (
  input wire clk_i,
  input wire rst_i
);
  localparam integer BITS = `MUL_BITS;
  localparam [5:0] LONGEST = 6'd35;  // clocks busy

  /* verilator lint_off UNDRIVEN */
  (* anyseq *) wire        any_start;
  (* anyseq *) wire [63:0] any_op;
  (* anyseq *) wire [31:0] any_a, any_b, any_c;

  (* probe *) wire        divides_q, upper_q, fresh_q, u_product__active_i;
  (* probe *) wire [ 5:0] count_q;
  (* probe *) wire [32:0] q_q;
  /* verilator lint_on UNDRIVEN */

  wire        busy;
  wire [31:0] result;
  wire        start = any_start && !busy;

  sz32_muldiv #(
    .MUL_BITS(BITS)
  ) u_core (
    .clk_i   (clk_i),
    .rst_i   (rst_i),
    .start_i (start),
    .op_i    (any_op),
    .a_i     (any_a),
    .b_i     (any_b),
    .c_i     (any_c),
    .busy_o  (busy),
    .result_o(result)
  );

  logic       owes_q;  // a result
  logic [5:0] clocks_q;

  always_ff @(posedge clk_i) begin
    owes_q   <= !rst_i && (start || busy);
    clocks_q <= start ? 6'd0 : clocks_q + 6'd1;
  end

  // The unit is busy only with a job, and drives its result in the first clock that it is not.
  wire invariant_owes = owes_q ? u_product__active_i : !busy;
  wire rule_handshake  = invariant_owes;
  wire cover_handshake = owes_q && !busy && clocks_q != 6'd0;

  wire rule_finishes  = !busy || clocks_q < LONGEST;
  wire cover_finishes = busy && clocks_q == LONGEST - 6'd1;

  wire invariant_division = !(busy && divides_q)
      || (count_q == 6'd63 ? clocks_q == 6'd0
          : count_q <= 6'd33 && clocks_q <= count_q + 6'd1
            && (!fresh_q || count_q[5] || count_q[2:0] == 3'd0));

  wire invariant_high_product = !(busy && !divides_q && upper_q)
      || count_q <= 6'(32 / BITS) && {1'b0, count_q} == {1'b0, clocks_q} + 7'd1;

  // Each clock fills BITS more of q with its sign, and the unit stops before all of it is.
  wire [32:0] significant = q_q ^ {33{q_q[32]}};

  wire invariant_low_product = !(busy && !divides_q && !upper_q)
      || clocks_q < 6'd16 && (significant & ~(33'hffffffff >> BITS * clocks_q[3:0])) == 33'd0
         && significant >> BITS - 1 != 33'd0;
endmodule

`default_nettype wire
