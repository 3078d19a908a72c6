// A CRC on the bus. Word 0 is its value, and a write to any of words 8 to 15 takes the data in.

`default_nettype none

module crc_block (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        cyc_i,
  input  wire        stb_i,
  input  wire        we_i,
  input  wire [ 3:0] adr_i,
  input  wire [31:0] dat_i,
  output reg  [31:0] dat_o,
  output reg         ack_o
);
  wire [31:0] next;
  wire        unused = |adr_i[2:0];

  crc_word u_word (
    .a_i     (dat_o),
    .b_i     (dat_i),
    .result_o(next)
  );

  always @(posedge clk_i) begin
    ack_o <= cyc_i && stb_i && !rst_i;
    if (rst_i) dat_o <= 32'd0;
    else if (cyc_i && stb_i && we_i) dat_o <= adr_i[3] ? next : dat_i;
  end
endmodule

`default_nettype wire
