// Part 3. The number of zeros above the highest one; 32 if there is none. It is large, and slow.

`default_nettype none

module leading (
  input  wire [31:0] value_i,
  output wire [ 5:0] zeros_o
);
  reg [5:0] zeros;
  reg       found;

  integer i;
  always @* begin
    zeros = 6'd0;
    found = 1'b0;
    for (i = 31; i >= 0; i = i - 1) begin
      found = found || value_i[i];
      zeros = zeros + {5'd0, !found};
    end
  end

  assign zeros_o = zeros;
endmodule

`default_nettype wire
