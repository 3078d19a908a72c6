// Picks a load's bytes out of the word that memory gave, and extends them.

`default_nettype none

module sz32_load_lanes (
  input  wire [63:0] op_i,
  input  wire [ 1:0] offset_i,  // the address's low bits
  input  wire [31:0] rdata_i,

  output reg  [31:0] value_o
);
  `include "sz32_op.vh"

  wire        is_signed = |(op_i & SIGNED);
  wire [15:0] half      = offset_i[1] ? rdata_i[15:0] : rdata_i[31:16];
  wire [ 7:0] octet     = offset_i[0] ? half[7:0] : half[15:8];

  always @* begin
    if (|(op_i & BYTE)) value_o = {{24{is_signed && octet[7]}}, octet};
    else if (|(op_i & HALF)) value_o = {{16{is_signed && half[15]}}, half};
    else value_o = rdata_i;
  end
endmodule

`default_nettype wire
