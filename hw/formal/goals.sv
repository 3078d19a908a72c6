// The questions that the solver is asked about a proof: each is whether one output can be 1. All
// other state starts with any value.
//
// A proof holds for runs of any length because of these two steps, which start from any state:
//
//   - After a reset, or a clock in which all was well, each invariant holds.
//   - Where the invariants hold, so does each rule, and each lemma. A lemma only speeds the solver.
//
// Each claim may lean on those before it, so none counts until all have passed.

`default_nettype none

module goals (
  input  wire        clk_i,
  input  wire        rst_i,

  output wire [31:0] invariant_fails_o,  // in the second clock
  output wire [31:0] lemma_fails_o,      // in the first
  output wire [31:0] rule_fails_o,       // in the first

  // In a run from reset that has kept every rule so far.
  output wire [31:0] cover_reached_o,
  output wire [31:0] rule_broken_o,
  output wire [31:0] mutant_caught_o     // the mutant breaks its rule, and fails a step above
);
  // model.tcl joins these to the proof's wires, and pads them with ones.
  /* verilator lint_off UNDRIVEN */
  wire [31:0] invariants, lemmas, rules, covers, catchers;
  /* verilator lint_on UNDRIVEN */

  `PROOF u_proof (
    .clk_i(clk_i),
    .rst_i(rst_i)
  );

  logic [5:0] mutant_q;  // counting from 1
  logic       first_q = 1'b1, was_well_q = 1'b0, from_reset_q = 1'b0, failed_q = 1'b0;

  wire [31:0] invariant_fails, lemma_fails, rule_fails;

  wire original = mutant_q == 6'd0;
  wire running  = from_reset_q && !rst_i;
  wire failed   = failed_q || |{invariant_fails, lemma_fails, rule_fails};

  always_ff @(posedge clk_i) begin
    mutant_q     <= mutant_q;
    first_q      <= 1'b0;
    was_well_q   <= rst_i || &invariants && &lemmas && &rules;
    from_reset_q <= first_q ? rst_i : running && &rules;
    failed_q     <= failed;
  end

  for (genvar i = 0; i < 32; i++) begin : g_goals
    localparam [31:0] LATER = 32'hffffffff << i;

    assign invariant_fails[i] = was_well_q && &(invariants | LATER) && !invariants[i];
    assign lemma_fails[i]     = !rst_i && &invariants && !lemmas[i];
    assign rule_fails[i]      = !rst_i && &invariants && &(rules | LATER) && !rules[i];
    assign mutant_caught_o[i] = mutant_q == i + 1 && running && !catchers[i] && failed;
  end

  assign invariant_fails_o = {32{original}} & invariant_fails;
  assign lemma_fails_o     = {32{original}} & lemma_fails;
  assign rule_fails_o      = {32{original}} & rule_fails;
  assign cover_reached_o   = {32{original && running && &rules}} & covers;
  assign rule_broken_o     = {32{original && running}} & ~rules;
endmodule

`default_nettype wire
