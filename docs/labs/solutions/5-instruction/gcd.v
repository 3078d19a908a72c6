// Stein's method. Each clock halves at least one operand, so it needs at most 64.

`default_nettype none

module gcd (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        start_i,
  input  wire [31:0] a_i,
  input  wire [31:0] b_i,
  output wire        done_o,
  output wire [31:0] result_o
);
  reg        busy_q;
  reg [31:0] a_q, b_q;
  reg [ 4:0] twos_q;  // the factors of two that the operands shared

  assign done_o   = busy_q && (a_q == 32'd0 || b_q == 32'd0);
  assign result_o = (a_q | b_q) << twos_q;

  always @(posedge clk_i) begin
    if (start_i) begin
      a_q    <= a_i;
      b_q    <= b_i;
      twos_q <= 5'd0;
    end else if (!a_q[0] || !b_q[0]) begin
      if (!a_q[0]) a_q <= a_q >> 1;
      if (!b_q[0]) b_q <= b_q >> 1;
      if (!a_q[0] && !b_q[0]) twos_q <= twos_q + 5'd1;
    end else if (a_q >= b_q) a_q <= (a_q - b_q) >> 1;
    else b_q <= (b_q - a_q) >> 1;

    busy_q <= !rst_i && (start_i || busy_q && !done_o);
  end
endmodule

`default_nettype wire
