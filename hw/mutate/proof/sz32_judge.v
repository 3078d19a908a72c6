// Compares one clock of a core with one clock of another version of it, from any state.
//
// A core's view says which states are sound (all that can be reached, and perhaps more), and which
// of a state's bits are live. There are three kinds of proof that differs_o is never high:
//
//   no mutant, no group   Reset gives a sound state, and a sound state leads to another.
//   a group               While that group of bits is not live, clearing it changes nothing that
//                         the ports show, nor any bit that is live after the clock.
//   a mutant              Likewise, nor does that mutant.
//
// The first two prove the view. With the third, by induction, the mutant's ports show what the
// core's do, in every clock after reset. A wrong view can only fail to prove something.

`default_nettype none

module sz32_judge #(
  parameter integer STATE = 1,
  parameter integer SHOWN = 1
) (
  input  wire               clk_i,
  input  wire               rst_i,
  input  wire [        1:0] ack_i,  // of each memory port
  input  wire [  STATE-1:0] state_i,

  output wire [        7:0] group_o,
  input  wire [  STATE-1:0] members_i,

  // Two cores, the true one in the lower half.
  output wire [       23:0] mutants_o,
  output wire [2*STATE-1:0] states_o,
  input  wire [2*STATE-1:0] nexts_i,
  input  wire [2*SHOWN-1:0] shown_i,
  input  wire [        1:0] req_i,  // the true one's

  // The views of {nexts_i, states_o}.
  input  wire [        3:0] sound_i,
  input  wire [4*STATE-1:0] live_i,
  input  wire [        7:0] owed_i,

  output wire               differs_o
);
  // The prover picks a proof by giving this its first value.
  reg [19:0] choice_q;
  always @(posedge clk_i) choice_q <= choice_q;

  assign group_o   = choice_q[19:12];
  assign mutants_o = {choice_q[11:0], 12'd0};
  assign states_o  = {state_i & ~members_i, state_i};

  wire [STATE-1:0] next, other_next, live, other_live, next_live, other_next_live;
  wire [      1:0] owed, other_owed, next_owed, other_next_owed;
  assign {other_next, next}                             = nexts_i;
  assign {other_next_live, next_live, other_live, live} = live_i;
  assign {other_next_owed, next_owed, other_owed, owed} = owed_i;

  // Memory may answer anything, at any time after it is asked.
  wire possible = sound_i[0] && (ack_i & ~owed) == 2'd0 && !(|(members_i & live));

  wire views_agree = &sound_i && other_live == live && other_next_live == next_live
                  && other_owed == owed && other_next_owed == next_owed
                  && (rst_i || next_owed == (req_i | owed & ~ack_i));
  wire cores_agree = shown_i[SHOWN+:SHOWN] == shown_i[0+:SHOWN]
                  && !(|((next ^ other_next) & next_live));
  wire resets      = sound_i[3] && other_next_owed == 2'd0;

  assign differs_o = possible && !(views_agree && cores_agree) || rst_i && !resets;
endmodule

`default_nettype wire
