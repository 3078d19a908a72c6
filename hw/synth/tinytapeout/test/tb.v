// Runs program.c through the chip's pins alone, on the RTL or on a netlist, and prints PASS.
// With +vcd=FILE it records the chip's signals while the program computes.
//
// POWER_UP is for a netlist whose gates spread unknown values, as the shuttle's do. As in silicon,
// each flip-flop, latch and floating line then has some level. The Makefile writes power_up.vh.

`default_nettype none
`timescale 1ns / 1ps

module tb #(
  parameter integer HERTZ = 50_000_000,
  parameter integer BAUD  = 115_200
);
  localparam integer BIT_CLOCKS = HERTZ / BAUD, MOST_CLOCKS = 40_000 + 30 * BIT_CLOCKS;
  localparam [7:0] SENT = 8'd201;
  localparam [3:0] SWITCHES = 4'd11, COMPUTING = 4'h5, DONE = 4'ha;
  localparam [2:0] BUS_FAULT = 3'd5;

  reg clk = 1'b0, rst_n = 1'b0, rx = 1'b1, show = 1'b0;
  wire [7:0] uo, uio_out, uio_oe;
  wire [3:0] answer;
  wire       answers;

  // The Pmod pulls the selects up. An undriven data line is unknown.
  wire [7:0] uio = uio_oe & uio_out | ~uio_oe & {2'b11, answers ? {answer[3:2], 1'b0, answer[1:0]}
                                                                : 5'bxx0xx, 1'b1};

`ifdef POWER_UP
  `include "power_up.vh"

  reg [7:0] noise = 8'd0;
  always @(negedge clk) noise <= $random;

  function [7:0] settled(input [7:0] lines, input [7:0] otherwise);
    integer n;
    for (n = 0; n < 8; n = n + 1) settled[n] = lines[n] === 1'bx ? otherwise[n] : lines[n];
  endfunction

  wire [7:0] uio_in = settled(uio, noise);
`else
  wire [7:0] uio_in = uio;
`endif

  tt_um_sz32 chip (
    .ui_in  ({SWITCHES, rx, show, 2'd1}),
    .uo_out (uo),
    .uio_in (uio_in),
    .uio_out(uio_out),
    .uio_oe (uio_oe),
    .ena    (1'b1),
    .clk    (clk),
    .rst_n  (rst_n)
  );

  pmod memories (
    .sck_i       (uio[3]),
    .flash_cs_n_i(uio[0]),
    .ram_cs_n_i  (uio[7:6]),
    .data_i      ({uio[5:4], uio[2:1]}),
    .data_o      (answer),
    .drives_o    (answers)
  );

  integer clocks = 0, retired = 0, i;

  task check(input holds, input [8*48-1:0] otherwise);
    if (holds !== 1'b1) $fatal(1, "FAIL in clock %0d: %0s", clocks, otherwise);
  endtask

  task wait_clocks(input integer count);
    repeat (count) @(negedge clk);
  endtask

  always @(uo[5]) if (rst_n) retired = retired + 1;

  always @(negedge clk) begin
    clocks = clocks + 1;
    check(clocks < MOST_CLOCKS, "the program does not end");
    if (rst_n) check(^{uo, uio_oe, uio_out & uio_oe} !== 1'bx, "an output is unknown");
    if (rst_n) check(!(answers && uio_oe[1]), "the chip and a memory both drive");
  end

  // What program.c computes.
  function [7:0] digest(input [31:0] seed);
    reg [31:0] sum;
    integer n;
    begin
      sum = seed;
      for (n = 1; n <= 4; n = n + 1) sum = sum * 32'h9e37_79b1 + sum / (SWITCHES + n);
      digest = sum[31:24];
    end
  endfunction

  reg [      9:0] frame;
  reg [8*256-1:0] vcd;

  initial begin
    #1 check(uio_oe == 8'd0, "reset does not free the Pmod");
    forever #(0.5e9 / HERTZ) clk = !clk;
  end

  initial begin
`ifdef POWER_UP
    force_levels;
    wait_clocks(4);
    release_levels;
`endif
    wait_clocks(8);
    rst_n = 1'b1;
    wait_clocks(8);
    frame = {1'b1, SENT, 1'b0};
    for (i = 0; i < 10; i = i + 1) begin
      rx = frame[i];
      wait_clocks(BIT_CLOCKS);
    end

    wait (uo[3:0] == COMPUTING);
    if ($value$plusargs("vcd=%s", vcd)) begin
      $dumpfile(vcd);
      $dumpvars(2, chip);
    end
    wait (uo[3:0] == DONE);
    $dumpoff;

    wait (!uo[4]);
    check(uo[7:6] == 2'b00, "ENDED or FAULT is high too soon");
    wait_clocks(BIT_CLOCKS / 2);
    for (i = 0; i < 10; i = i + 1) begin
      frame[i] = uo[4];
      wait_clocks(BIT_CLOCKS);
    end
    check(frame == {1'b1, digest({24'd0, SENT}), 1'b0}, "the UART gives a wrong answer");

    wait (uo[6]);
    show = 1'b1;
    wait_clocks(1);
    check(uo[7] && uo[3:0] == {1'b0, BUS_FAULT}, "the status pins are wrong");
    check(retired > 50, "RETIRED does not change");
    $display("PASS: %0d instructions in %0d clocks, and no output unknown", retired, clocks);
    $finish;
  end
endmodule

`default_nettype wire
