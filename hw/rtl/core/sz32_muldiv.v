// Multiply and divide, a few bits a clock, on three shared registers.
//
//                   a_q                               b_q                  sum_q
//   low product     multiplicand, moving left         bits still to use    the product so far
//   high product    multiplicand                      bits still to use    the same, moving right
//   division        dividend out, quotient in         divisor              the remainder so far
//
// A low product is finished as soon as the rest of b is all sign. A division takes one clock to
// drop the dividend's sign, its steps, and one clock to give the result its sign.

`default_nettype none

module sz32_muldiv #(
  parameter [0:0]   MUL      = 1'b1,
  parameter [0:0]   DIV      = 1'b1,
  parameter integer MUL_BITS = 4,  // bits of b a clock: even, 4 to 30
  parameter integer DIV_BITS = 1   // quotient bits a clock: 1, 2 or 4
) (
  input  wire        clk_i,
  input  wire        rst_i,

  input  wire        start_i,  // takes the operands; never while busy
  input  wire [63:0] op_i,
  input  wire [31:0] a_i,
  input  wire [31:0] b_i,
  input  wire [31:0] c_i,

  output reg         busy_o,
  output reg  [31:0] result_o  // in the first clock after start_i that is not busy
);
  `include "sz32_op.vh"

  localparam integer WIDTH     = 33 + MUL_BITS;  // of one step's sum
  localparam integer ROWS      = MUL_BITS / 2;
  localparam integer LAST_HIGH = 32 / MUL_BITS;  // an unsigned b has 33 bits
  localparam integer LAST_DIV  = 32 / DIV_BITS + 1;

  reg        multiplying_q, dividing_q, upper_q;
  reg        negate_q;  // the result of a division
  reg [ 5:0] clocks_q;
  reg [32:0] a_q, b_q, sum_q;  // signed
  reg        b_out_q;          // the bit that left b last

  // sum + a * digits, where Booth's recoding reads two bits of b and the one below them as:
  //
  //   bits    000  001  010  011  100  101  110  111
  //   digit    0    1    1    2   -2   -1   -1    0
  //
  // A signed row is added as an unsigned one with its sign inverted, less that bit's weight.
  function [WIDTH-1:0] add_product(input [32:0] sum, input [32:0] a, input [MUL_BITS:0] b);
    integer    i;
    reg [ 2:0] bits;
    reg [33:0] row;
    reg [WIDTH-1:0] weights;
    begin
      add_product = {{MUL_BITS{1'b0}}, !sum[32], sum[31:0]};
      weights     = {{MUL_BITS{1'b0}}, 1'b1, 32'd0};
      for (i = 0; i < ROWS; i = i + 1) begin
        bits = b[2*i+:3];
        row  = ({a[32], a} & {34{bits[1] != bits[0]}})
             | ({a, 1'b0} & {34{bits == 3'b011 || bits == 3'b100}});
        row  = row ^ {34{bits[2]}};
        add_product = add_product + ({{MUL_BITS - 1{1'b0}}, !row[33], row[32:0]} << 2 * i)
                                  + ({{WIDTH - 1{1'b0}}, bits[2]} << 2 * i);
        weights     = weights + ({{MUL_BITS - 1{1'b0}}, 1'b1, 33'd0} << 2 * i);
      end
      add_product = add_product - weights;
    end
  endfunction

  // Long division of magnitudes, on {remainder, dividend}. A negative divisor is added instead.
  function [63:0] divide(input [63:0] state, input [32:0] divisor);
    integer    i;
    reg [32:0] trial;
    begin
      divide = state;
      for (i = 0; i < DIV_BITS; i = i + 1) begin
        trial  = divide[63:31] + (divisor ^ {33{!divisor[32]}}) + {32'd0, !divisor[32]};
        divide = {trial[32] ? divide[62:31] : trial[31:0], divide[30:0], !trial[32]};
      end
    end
  endfunction

  wire multiplying = MUL && multiplying_q;
  wire dividing    = DIV && dividing_q;
  wire starting    = clocks_q == 6'd0;

  wire [32-MUL_BITS:0] b_rest = b_q[31:MUL_BITS-1];  // from this step's top bit up

  reg [WIDTH-1:0] product;
  reg [     31:0] signed_value;  // the dividend's magnitude at first, the result at last
  always @* begin
    product      = {WIDTH{1'b0}};
    signed_value = 32'd0;
    busy_o       = 1'b0;
    result_o     = 32'd0;
    if (multiplying) begin
      product  = add_product(sum_q, a_q, {b_q[MUL_BITS-1:0], b_out_q});
      busy_o   = upper_q ? clocks_q != LAST_HIGH[5:0] : |b_rest && !(&b_rest);
      result_o = upper_q ? product[32-LAST_HIGH*MUL_BITS+:32] : product[31:0];
    end else if (dividing) begin
      signed_value = upper_q && !starting ? sum_q[31:0] : a_q[31:0];
      if (starting ? a_q[32] : negate_q) signed_value = -signed_value;
      busy_o   = clocks_q != LAST_DIV[5:0];
      result_o = signed_value;
    end
  end

  always @(posedge clk_i) begin
    if (start_i) begin
      upper_q  <= |(op_i & UPPER);
      clocks_q <= 6'd0;
      a_q      <= {|(op_i & SIGNED) && a_i[31], a_i};
      b_q      <= {|(op_i & SIGNED) && b_i[31], b_i};
      b_out_q  <= 1'b0;
      sum_q    <= |(op_i & ADDS_C) ? {1'b0, c_i} : 33'd0;
    end else if (multiplying) begin
      clocks_q <= clocks_q + 6'd1;
      b_q      <= {{MUL_BITS{b_q[32]}}, b_q[32:MUL_BITS]};
      b_out_q  <= b_q[MUL_BITS-1];
      sum_q    <= upper_q ? product[MUL_BITS+:33] : product[32:0];
      if (!upper_q) a_q <= a_q << MUL_BITS;
    end else if (dividing) begin
      clocks_q <= clocks_q + 6'd1;
      if (starting) begin
        a_q[31:0] <= signed_value;
        // Division by zero gives all ones, whatever the dividend's sign.
        negate_q  <= upper_q ? a_q[32] : a_q[32] != b_q[32] && b_q != 33'd0;
      end else begin
        {sum_q[31:0], a_q[31:0]} <= divide({sum_q[31:0], a_q[31:0]}, b_q);
      end
    end

    if (rst_i) begin
      multiplying_q <= 1'b0;
      dividing_q    <= 1'b0;
    end else if (!busy_o) begin
      multiplying_q <= start_i && |(op_i & MULTIPLIES);
      dividing_q    <= start_i && |(op_i & DIVIDES);
    end
  end
endmodule

`default_nettype wire
