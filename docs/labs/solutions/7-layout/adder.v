// Sklansky's tree: after level n, each bit knows of its whole aligned block of 2^(n+1) bits below it.

`default_nettype none

module adder (
  input  wire [31:0] a_i,
  input  wire [31:0] b_i,
  output wire [31:0] sum_o
);
  reg [30:0] makes, passes;

  integer level, i;
  always @* begin
    makes  = a_i[30:0] & b_i[30:0];
    passes = a_i[30:0] | b_i[30:0];
    for (level = 0; level < 5; level = level + 1)
      for (i = 0; i < 31; i = i + 1)
        if (i[level]) begin
          makes[i]  = makes[i] || passes[i] && makes[(i >> level << level) - 1];
          passes[i] = passes[i] && passes[(i >> level << level) - 1];
        end
  end

  assign sum_o = a_i ^ b_i ^ {makes, 1'b0};
endmodule

`default_nettype wire
