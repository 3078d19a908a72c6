// Just enough of the QSPI Pmod for the test: the flash's quad read, and the PSRAMs in QPI.

`default_nettype none
`timescale 1ns / 1ps

module pmod (
  input  wire       sck_i,
  input  wire       flash_cs_n_i,
  input  wire [1:0] ram_cs_n_i,
  input  wire [3:0] data_i,
  output reg  [3:0] data_o,
  output reg        drives_o
);
  localparam [7:0] QUAD_READ = 8'heb, ENTER_QPI = 8'h35, RAM_READ = 8'h0b, RAM_WRITE = 8'h02;
  localparam integer OUTPUT_NS = 7;

  // The flash up to 64 KB past the reset address, and the pages of RAM that are used first.
  localparam integer PAGES = 8;
  reg [ 7:0] flash[0:32'h10_ffff];
  reg [ 7:0] ram  [0:PAGES*4096-1];
  reg [11:0] pages[0:PAGES-1];

  reg        continuous = 1'b0, qpi = 1'b0;
  reg [31:0] clocks = 32'd0;  // since the select
  reg [ 7:0] command, value;
  reg [23:0] address;

  wire to_flash = flash_cs_n_i === 1'b0;
  wire to_ram = &ram_cs_n_i === 1'b0;

  // The clocks at which the address and the data start.
  reg [31:0] address_at, data_at;

  function integer place(input [23:0] at);
    reg [11:0] page;
    integer n;
    begin
      page = {ram_cs_n_i[0], at[22:12]};
      for (n = 0; n < PAGES && pages[n] !== page && pages[n] !== 12'bx; n = n + 1);
      pages[n] = page;
      place    = n * 4096 + at[11:0];
    end
  endfunction

  initial $readmemh("program.hex", flash);

  always @(posedge to_flash or posedge to_ram) begin
    clocks     = 32'd0;
    command    = to_flash && continuous ? QUAD_READ : 8'd0;
    address_at = to_flash ? (continuous ? 32'd0 : 32'd8) : qpi ? 32'd2 : 32'd8;
  end

  always @(posedge sck_i) begin
    if (clocks < address_at)
      command = address_at == 32'd2 ? {command[3:0], data_i} : {command[6:0], data_i[0]};
    else if (clocks < address_at + 32'd6) address = {address[19:0], data_i};
    else if (to_flash && command == QUAD_READ && clocks == address_at + 32'd6)
      continuous = data_i[1:0] == 2'b10;
    else if (to_ram && command == RAM_WRITE) begin
      value = {value[3:0], data_i};
      if (clocks[0]) begin
        ram[place(address)] = value;
        address = address + 24'd1;
      end
    end
    clocks = clocks + 32'd1;
    if (to_ram && clocks == 32'd8 && command == ENTER_QPI) qpi = 1'b1;
  end

  // The chip reads ahead, past the end of the program, where a flash is blank.
  always @(negedge sck_i) begin
    data_at = address_at + (to_flash ? 32'd12 : 32'd10);
    if (clocks >= data_at && (to_flash && command == QUAD_READ || to_ram && command == RAM_READ)) begin
      if (to_ram) value = ram[place(address)];
      else value = flash[address];
      if (to_flash && ^value === 1'bx) value = 8'hff;
      data_o   <= #OUTPUT_NS clocks[0] ? value[3:0] : value[7:4];
      drives_o <= 1'b1;
      if (clocks[0]) address = address + 24'd1;
    end
  end

  initial drives_o = 1'b0;
  always @(negedge to_flash or negedge to_ram) drives_o <= 1'b0;
endmodule

`default_nettype wire
