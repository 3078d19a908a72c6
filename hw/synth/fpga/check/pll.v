// The iCE40's PLLs, which Yosys's models leave empty: simple feedback only.

`timescale 1ns / 1ps
`default_nettype none

/* verilator lint_off DECLFILENAME */
/* verilator lint_off UNUSED */
module SB_PLL40_CORE #(
  parameter FEEDBACK_PATH = "SIMPLE",
  parameter [3:0] DIVR = 4'd0,
  parameter [6:0] DIVF = 7'd0,
  parameter [2:0] DIVQ = 3'd0,
  parameter [2:0] FILTER_RANGE = 3'd0
) (
  input  wire REFERENCECLK,
  input  wire RESETB,
  input  wire BYPASS,
  output reg  PLLOUTGLOBAL,
  output reg  LOCK
);
  realtime half;

  initial begin
    {PLLOUTGLOBAL, LOCK} = 2'b00;
    @(posedge REFERENCECLK) half = $realtime;
    @(negedge REFERENCECLK) half = ($realtime - half) * (DIVR + 1.0) * 2.0 ** DIVQ / (DIVF + 1.0);
    LOCK = 1'b1;
    forever #(half) PLLOUTGLOBAL = !PLLOUTGLOBAL;
  end
endmodule

module SB_PLL40_PAD #(
  parameter FEEDBACK_PATH = "SIMPLE",
  parameter [3:0] DIVR = 4'd0,
  parameter [6:0] DIVF = 7'd0,
  parameter [2:0] DIVQ = 3'd0,
  parameter [2:0] FILTER_RANGE = 3'd0
) (
  input  wire PACKAGEPIN,
  input  wire RESETB,
  input  wire BYPASS,
  output wire PLLOUTGLOBAL,
  output wire LOCK
);
  SB_PLL40_CORE #(
    .DIVR(DIVR),
    .DIVF(DIVF),
    .DIVQ(DIVQ)
  ) u_pll (
    .REFERENCECLK(PACKAGEPIN),
    .*
  );
endmodule

`default_nettype wire
