// A board's reset. It lasts until 256 clocks after the last of its causes: a PLL that is not locked,
// the button, or a serial line that has been low for half a second, which is how `sz32 send` gets
// back to the boot loader. An iCE40's flip-flops start at 0.

`default_nettype none

module sz32_board_reset #(
  parameter integer HERTZ = 24_000_000
) (
  input  wire clk_i,
  input  wire locked_i,
  input  wire button_i,
  input  wire line_i,
  output wire rst_o
);
  localparam integer BITS = $clog2(HERTZ / 2), START = (1 << BITS) - HERTZ / 2;

  // Two flip-flops settle each input.
  reg [   1:0] calm_q = 2'd0, line_q = 2'd0;
  reg [BITS:0] low_q = {BITS + 1{1'b0}};
  reg [   8:0] waited_q = 9'd0;

  always @(posedge clk_i) begin
    calm_q <= {calm_q[0], locked_i && !button_i};
    line_q <= {line_q[0], line_i};

    if (line_q[1]) low_q <= START[BITS:0];
    else if (!low_q[BITS]) low_q <= low_q + 1'b1;

    if (!calm_q[1] || low_q[BITS]) waited_q <= 9'd0;
    else if (rst_o) waited_q <= waited_q + 9'd1;
  end

  assign rst_o = !waited_q[8];
endmodule

`default_nettype wire
