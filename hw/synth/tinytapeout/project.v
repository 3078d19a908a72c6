// The system behind Tiny Tapeout's pins. The bidirectional ones are those of the QSPI Pmod.

`default_nettype none

/* verilator lint_off DECLFILENAME */
module tt_um_sz32 (
  input  wire [7:0] ui_in,
  output wire [7:0] uo_out,
  input  wire [7:0] uio_in,
  output wire [7:0] uio_out,
  output wire [7:0] uio_oe,
  input  wire       ena,
  input  wire       clk,
  input  wire       rst_n
);
  wire       retires, tx, ended, failed;
  wire [2:0] cause;
  wire [3:0] gpio, gpio_drives;
  wire       active, drives, sck, cs_n;
  wire [1:0] ram_cs_n;
  wire [3:0] data;

  reg [1:0] running_q;  // rst_n, in step with the clock
  reg       retired_q;  // changes with each instruction, so that a slow probe sees it

  always @(posedge clk) begin
    running_q <= {running_q[0], rst_n};
    retired_q <= running_q[1] && retired_q != retires;
  end

  tile system (
    .clk_i           (clk),
    .rst_i           (!running_q[1]),
    .retire_o        (retires),
    .fault_o         (cause),
    .flash_delay_i   (ui_in[1:0]),
    .flash_active_o  (active),
    .flash_sck_o     (sck),
    .flash_cs_n_o    (cs_n),
    .flash_ram_cs_n_o(ram_cs_n),
    .flash_drive_o   (drives),
    .flash_out_o     (data),
    .flash_in_i      ({uio_in[5:4], uio_in[2:1]}),
    .uart_tx_o       (tx),
    .uart_rx_i       (ui_in[3]),
    .gpio_in_i       (ui_in[7:4]),
    .gpio_out_o      (gpio),
    .gpio_drive_o    (gpio_drives),
    .system_ended_o  (ended),
    .system_failed_o (failed)
  );

  wire [3:0] shown = ui_in[2] ? {failed, cause} : gpio & gpio_drives;

  assign uo_out  = {ended, cause != 3'd0, retired_q, tx, shown};
  assign uio_out = {ram_cs_n, data[3:2], sck, data[1:0], cs_n};

  // rst_n frees the Pmod even with no clock, so that the board can write the flash.
  assign uio_oe = {8{rst_n}} & {{2{active}}, {2{drives}}, active, {2{drives}}, active};

  wire unused = |{ena, uio_in[7:6], uio_in[3], uio_in[0]};
endmodule

`default_nettype wire
