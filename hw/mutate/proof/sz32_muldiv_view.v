// The part of a core's view that is about sz32_muldiv.

`default_nettype none

module sz32_muldiv_view #(
  parameter integer DIGITS = 1
) (
  input  wire                active_i,  // the core is waiting for the result, or taking it

  input  wire                u_muldiv_busy_q,
  input  wire                u_muldiv_divides_q,
  input  wire                u_muldiv_upper_q,
  input  wire                u_muldiv_fresh_q,
  input  wire [         5:0] u_muldiv_count_q,
  input  wire [3*DIGITS-1:0] u_muldiv_digits_q,

  output wire                u_muldiv_divides_q_live,
  output wire                u_muldiv_upper_q_live,
  output wire                u_muldiv_fresh_q_live,
  output wire [         5:0] u_muldiv_count_q_live,
  output wire [        32:0] u_muldiv_m_q_live,
  output wire [        32:0] u_muldiv_q_q_live,
  output wire [        32:0] u_muldiv_sum_q_live,
  output wire [3*DIGITS-1:0] u_muldiv_digits_q_live,

  output wire                sound_o
);
  localparam integer BITS = 2 * DIGITS, LAST_HIGH = 32 / BITS;

  wire                busy   = active_i && u_muldiv_busy_q;
  wire [         5:0] count  = u_muldiv_count_q;
  wire [3*DIGITS-1:0] digits = u_muldiv_digits_q;

  wire divides   = active_i && u_muldiv_divides_q;
  wire high      = active_i && !u_muldiv_divides_q && u_muldiv_upper_q;
  wire dividing  = divides && busy;
  wire early     = dividing && (!count[5] || count == 6'd63);
  wire makes_bit = dividing && !count[5];

  // What can reach the adders is left live, or the solver would have to compare two multipliers.
  assign u_muldiv_divides_q_live = active_i;
  assign u_muldiv_upper_q_live   = active_i;
  assign u_muldiv_fresh_q_live   = early;
  assign u_muldiv_count_q_live   = {6{active_i}};
  assign u_muldiv_m_q_live       = {high || dividing, {32{active_i}}};
  assign u_muldiv_q_q_live       = {busy, active_i, {32 - BITS{busy}}, {BITS - 1{dividing}}};
  assign u_muldiv_sum_q_live     = {high || makes_bit, {32{active_i}}};
  assign u_muldiv_digits_q_live  = {3 * DIGITS{active_i}};

  wire counts = dividing ? count <= 6'd32 || count == 6'd63 || count == 6'd33 && u_muldiv_upper_q
              : divides ? count == (u_muldiv_upper_q ? 6'd34 : 6'd33)
              : !busy || !high && LAST_HIGH > 1 || count != 6'd0 && count <= LAST_HIGH[5:0];
  wire bytes  = !early || (count[5] ? u_muldiv_fresh_q : !u_muldiv_fresh_q || count[2:0] == 3'd0);

  wire one_or_two = !(|(digits & digits >> 1 & {DIGITS{3'b001}}));
  wire single     = !digits[1] && !(|(digits >> 3));

  assign sound_o = busy == u_muldiv_busy_q && counts && bytes
                && (!active_i || (divides ? single : one_or_two));
endmodule

`default_nettype wire
