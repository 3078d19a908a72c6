// A tree: each level joins two blocks, and takes the count of the upper unless that is empty.

`default_nettype none

module leading (
  input  wire [31:0] value_i,
  output wire [ 5:0] zeros_o
);
  reg [     31:0] any;
  reg [32*5-1:0] counts;

  integer level, i;
  always @* begin
    any    = value_i;
    counts = {32*5{1'b0}};
    for (level = 0; level < 5; level = level + 1)
      for (i = 0; i < 16 >> level; i = i + 1) begin
        counts[5*i+:5] = any[2*i+1] ? counts[10*i+5+:5] : counts[10*i+:5] | 5'd1 << level;
        any[i]         = any[2*i+1] || any[2*i];
      end
  end

  assign zeros_o = any[0] ? {1'b0, counts[4:0]} : 6'd32;
endmodule

`default_nettype wire
