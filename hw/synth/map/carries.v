// Yosys techmap rule: every adder and comparator gets Sklansky's carry tree, which has the least
// depth. Yosys's own, Brent and Kung's, is nearly twice as deep.

(* techmap_celltype = "$lcu" *)
module sz32_carries #(
  parameter integer WIDTH = 2
) (
  input  wire [WIDTH-1:0] P,
  input  wire [WIDTH-1:0] G,
  input  wire             CI,
  output reg  [WIDTH-1:0] CO
);
  wire [1023:0] _TECHMAP_DO_ = "proc; opt -fast";

  integer span, i;
  reg [WIDTH-1:0] passes;

  // In each block of 2 * span bits, the upper half takes in the carry out of the lower half.
  always @* begin
    passes = P;
    CO     = G;
    CO[0]  = G[0] | P[0] & CI;
    for (span = 1; span < WIDTH; span = 2 * span) begin
      for (i = 0; i < WIDTH; i = i + 1) begin
        if ((i & span) != 0) begin
          CO[i]     = CO[i] | passes[i] & CO[i-i%span-1];
          passes[i] = passes[i] & passes[i-i%span-1];
        end
      end
    end
  end
endmodule
