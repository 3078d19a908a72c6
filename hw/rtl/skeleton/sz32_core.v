// A skeleton for your own core: every port, the four phases, and one instruction, `ldi`.
//
// Copy this folder, and run a program on the copy:
//
//     sz32 run --rtl FOLDER PROGRAM
//
// The run stops at the first instruction that the core lacks. Add that one at the places marked
// "Yours", and go on. In the manual, isa.md defines the instructions, and core-interface.md the
// ports.

`default_nettype none

module sz32_core (
  input  wire        clk_i,
  input  wire        rst_i,
  output wire [ 7:0] features_o,
  output reg  [ 2:0] fault_o,

  output wire        mem_req_o,
  output wire        mem_fetch_o,
  output wire        mem_we_o,
  output wire [31:0] mem_addr_o,
  output wire [ 3:0] mem_be_o,
  output wire [31:0] mem_wdata_o,
  input  wire        mem_ack_i,
  input  wire        mem_err_i,
  input  wire [31:0] mem_rdata_i,

  output wire        retire_o,
  output wire [31:0] retire_pc_o,
  output wire [31:0] retire_insn_o,
  output wire [ 3:0] retire_flags_o,
  output wire        write_o,
  output wire [ 3:0] write_reg_o,
  output wire [31:0] write_data_o,
  input  wire [ 3:0] peek_reg_i,
  output wire [31:0] peek_data_o,
  output wire [ 3:0] peek_flags_o
);
  localparam [31:0] RESET_PC = 32'h000ffffc;
  localparam [ 7:0] LDI = 8'h04;
  localparam [ 2:0] NO_FAULT = 3'd0, ILLEGAL = 3'd1, FETCH_MISALIGNED = 3'd2, FETCH_BUS = 3'd3;
  localparam [ 2:0] FETCH = 3'd0, DECODE = 3'd1, EXECUTE = 3'd2, WRITE = 3'd3, STOPPED = 3'd4;

  reg [ 2:0] phase_q;
  reg [31:0] pc_q;
  reg [31:0] word_q;   // the instruction
  reg [ 3:0] flags_q;  // S, Z, V, C
  reg [31:0] regs_q[0:15];

  wire [3:0] n2     = word_q[3:0];
  wire       is_ldi = word_q[31:4] == {16'd0, LDI, 4'd0};

  // Yours: which words are legal, and which of them need memory in EXECUTE.
  wire legal     = is_ldi;
  wire two_words = is_ldi;
  wire uses_bus  = two_words;

  // Yours: what each instruction leaves behind.
  wire        writes     = is_ldi;
  wire [31:0] result     = mem_rdata_i;
  wire [ 3:0] next_flags = flags_q;
  wire [31:0] next_pc    = pc_q + (two_words ? 32'd8 : 32'd4);

  // Memory may take any number of clocks to answer, so DECODE and WRITE wait for it.
  wire waits   = phase_q == DECODE || (phase_q == WRITE && uses_bus);
  wire goes_on = !waits || mem_ack_i;

  reg [2:0] fault;
  always @* begin
    if (phase_q == FETCH && pc_q[1:0] != 2'd0) fault = FETCH_MISALIGNED;
    else if (waits && mem_ack_i && mem_err_i) fault = FETCH_BUS;
    else if (phase_q == EXECUTE && !legal) fault = ILLEGAL;
    else fault = NO_FAULT;
  end

  // Yours: `ret` reads data, with mem_fetch_o low, and can fault in two more ways.
  assign mem_req_o   = fault == NO_FAULT && (phase_q == FETCH || (phase_q == EXECUTE && uses_bus));
  assign mem_fetch_o = 1'b1;
  assign mem_we_o    = 1'b0;
  assign mem_addr_o  = phase_q == FETCH ? pc_q : pc_q + 32'd4;
  assign mem_be_o    = 4'b1111;
  assign mem_wdata_o = 32'd0;

  always @(posedge clk_i) begin
    if (rst_i) begin
      phase_q <= FETCH;
      pc_q    <= RESET_PC;
      flags_q <= 4'd0;
      fault_o <= NO_FAULT;
    end else if (fault != NO_FAULT) begin
      phase_q <= STOPPED;
      fault_o <= fault;
    end else if (phase_q != STOPPED && goes_on) begin
      phase_q <= phase_q == WRITE ? FETCH : phase_q + 3'd1;
      if (phase_q == DECODE) word_q <= mem_rdata_i;
      if (write_o) regs_q[write_reg_o] <= write_data_o;
      if (retire_o) begin
        pc_q    <= next_pc;
        flags_q <= next_flags;
      end
    end
  end

  assign features_o     = 8'b0001;  // the base eight; set more bits as you add features
  assign retire_o       = phase_q == WRITE && goes_on && fault == NO_FAULT;
  assign retire_pc_o    = pc_q;
  assign retire_insn_o  = word_q;
  assign retire_flags_o = next_flags;
  assign write_o        = retire_o && writes;
  assign write_reg_o    = n2;
  assign write_data_o   = result;
  assign peek_data_o    = regs_q[peek_reg_i];
  assign peek_flags_o   = flags_q;
endmodule

`default_nettype wire
