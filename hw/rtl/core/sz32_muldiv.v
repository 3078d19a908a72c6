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

  // A division's result. That by zero gives all ones, whatever the dividend's sign.
  wire negative = upper_q ? a_q[32] : a_q[32] != b_q[32] && b_q != 33'd0;

  function [31:0] with_sign(input [31:0] value, input negate);
    with_sign = (value ^ {32{negate}}) + {31'd0, negate};
  endfunction

  wire [32-MUL_BITS:0] b_rest = b_q[31:MUL_BITS-1];  // from this step's top bit up

  reg [WIDTH-1:0] product;
  reg [32:0] a_d, sum_d;

  always @* begin
    busy_o   = 1'b0;
    result_o = 32'bx;
    product  = {WIDTH{1'bx}};
    a_d      = 33'bx;
    sum_d    = 33'bx;
    if (multiplying) begin
      product = add_product(sum_q, a_q, {b_q[MUL_BITS-1:0], b_out_q});
      if (upper_q) begin
        busy_o   = clocks_q != LAST_HIGH[5:0];
        result_o = product[32-LAST_HIGH*MUL_BITS+:32];
        a_d      = a_q;
        sum_d    = product[MUL_BITS+:33];
      end else begin
        busy_o      = |b_rest && !(&b_rest);
        result_o    = product[31:0];
        a_d[31:0]   = a_q[31:0] << MUL_BITS;
        a_d[32]     = a_q[32];
        sum_d       = product[32:0];
      end
    end else if (dividing) begin
      busy_o   = clocks_q != LAST_DIV[5:0];
      result_o = with_sign(upper_q && !starting ? sum_q[31:0] : a_q[31:0],
                           starting ? a_q[32] : negative);
      {sum_d, a_d} = {sum_q, a_q};
      if (starting) a_d[31:0] = result_o;
      else {sum_d[31:0], a_d[31:0]} = divide({sum_q[31:0], a_q[31:0]}, b_q);
    end
  end

  always @(posedge clk_i) begin
    if (start_i || busy_o) begin
      clocks_q <= start_i ? 6'd0 : clocks_q + 6'd1;
      a_q      <= start_i ? {|(op_i & SIGNED) && a_i[31], a_i} : a_d;
      sum_q    <= !start_i ? sum_d : |(op_i & ADDS_C) ? {1'b0, c_i} : 33'd0;
    end
    if (start_i || busy_o && multiplying) begin
      b_out_q <= !start_i && b_q[MUL_BITS-1];
      b_q     <= start_i ? {|(op_i & SIGNED) && b_i[31], b_i} : {{MUL_BITS{b_q[32]}}, b_q[32:MUL_BITS]};
    end
    if (start_i) upper_q <= |(op_i & UPPER);

    if (rst_i || !busy_o) begin
      multiplying_q <= !rst_i && start_i && |(op_i & MULTIPLIES);
      dividing_q    <= !rst_i && start_i && |(op_i & DIVIDES);
    end
  end
endmodule

`default_nettype wire
