// A small core with part of the instruction set, which README.md lists. It has no flags.
//
//   FETCH     Request the word at PC.
//   DECODE    The word arrives. Read the registers that it names.
//   EXECUTE   Check the word, and request data or a second word.
//   MULTIPLY  Only for mul: one clock for each bit of the second operand.
//   WRITE     Write the result, move PC on, and retire.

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
  localparam [ 2:0] NO_FAULT = 3'd0, ILLEGAL = 3'd1, FETCH_MISALIGNED = 3'd2, FETCH_BUS = 3'd3,
                    DATA_MISALIGNED = 3'd4, DATA_BUS = 3'd5;
  localparam [ 2:0] FETCH = 3'd0, DECODE = 3'd1, EXECUTE = 3'd2, MULTIPLY = 3'd3, WRITE = 3'd4,
                    STOPPED = 3'd5;
  localparam [ 1:0] BYTE = 2'd0, HALF = 2'd1, WORD = 2'd2;

  reg [ 2:0] phase_q;
  reg [31:0] pc_q;
  reg [31:0] word_q;
  reg [31:0] a_q, b_q;  // the operands

  // ---- Decoding

  wire [7:0] opcode = word_q[15:8];
  wire       plain  = word_q[31:20] == 12'd0;
  wire [1:0] size   = opcode[1:0];

  wire is_ldi     = word_q[31:4] == 28'h0000040;
  wire is_small   = opcode[7:4] == 4'h4;
  wire is_high    = word_q[15:4] == 12'h3d0;
  wire is_add     = opcode == 8'h10 && word_q[31:22] == 10'd0;
  wire is_sub     = opcode == 8'h12 && word_q[31:22] == 10'd0;
  wire is_add_imm = (opcode & 8'hf7) == 8'h20;
  wire is_logic   = opcode[7:2] == 6'b000101 && plain;
  wire is_by_reg  = opcode[7:2] == 6'b000110 && plain;
  wire is_by_imm  = opcode >= 8'h1c && opcode <= 8'h1e && (word_q & 32'hfe0f0000) == 32'd0;
  wire is_mul     = opcode == 8'h30 && plain;
  wire is_bra     = opcode == 8'h0a;
  wire is_branch  = opcode >= 8'h50 && opcode <= 8'h55 && word_q[3:0] == 4'd0;
  wire is_load    = opcode >= 8'h80 && opcode <= 8'h85 && opcode != 8'h83;
  wire is_store   = opcode >= 8'h88 && opcode <= 8'h8a;

  wire is_shift = is_by_reg || is_by_imm;
  wire is_data  = is_load || is_store;
  wire writes   = is_ldi || is_small || is_high || is_add || is_sub || is_add_imm || is_logic
               || is_shift || is_mul || is_load;
  wire legal    = writes || is_store || is_bra || is_branch;

  wire [31:0] imm17 = {{16{word_q[11]}}, word_q[31:16]};
  wire [31:0] imm24 = {{8{word_q[11]}}, word_q[11:4], word_q[31:16]};
  wire [31:0] off16 = {{16{word_q[31]}}, word_q[31:16]};
  wire [31:0] rel12 = {{18{word_q[31]}}, word_q[31:20], 2'd0};
  wire [31:0] rel24 = {{6{word_q[7]}}, word_q[7:0], word_q[19:16], word_q[31:20], 2'd0};

  // ---- Registers. As in an FPGA, each read port has a copy of its own, and a write goes to both.

  reg [31:0] bank_a_q[0:15];
  reg [31:0] bank_b_q[0:15];

  wire [3:0] a_reg = mem_rdata_i[7:4];
  wire [3:0] b_reg = mem_rdata_i[15] ? mem_rdata_i[3:0] : mem_rdata_i[19:16];

  always @(posedge clk_i) begin
    if (write_o && !rst_i) begin
      bank_a_q[write_reg_o] <= write_data_o;
      bank_b_q[write_reg_o] <= write_data_o;
    end
  end

  // ---- Arithmetic, logic and shifts

  wire [31:0] scaled = a_q << word_q[21:20];
  wire [31:0] sum    = is_add_imm ? a_q + imm17 : is_sub ? b_q - scaled : b_q + scaled;

  reg [31:0] bits;
  always @* begin
    case (opcode[1:0])
      2'd0: bits = b_q & a_q;
      2'd1: bits = b_q & ~a_q;
      2'd2: bits = b_q | a_q;
      2'd3: bits = b_q ^ a_q;
    endcase
  end

  wire [ 4:0] count   = is_by_imm ? word_q[24:20] : b_q[4:0];
  wire [ 5:0] rest    = 6'd32 - {1'b0, count};
  wire [31:0] shifted = opcode[1:0] == 2'd0 ? a_q << count
                      : opcode[1:0] == 2'd1 ? a_q >> count
                      : opcode[1:0] == 2'd2 ? $unsigned($signed(a_q) >>> count)
                      : a_q >> count | a_q << rest;

  // ---- Multiplication, by shifting and adding

  reg [31:0] product_q;

  always @(posedge clk_i) begin
    if (phase_q == MULTIPLY && b_q[0]) product_q <= product_q + a_q;
    else if (phase_q == EXECUTE) product_q <= 32'd0;
  end

  // ---- Branches. An odd opcode has the opposite condition of the one before it.

  wire [32:0] difference = {1'b0, a_q} - {1'b0, b_q};
  wire        equal      = difference[31:0] == 32'd0;
  wire        less       = a_q[31] != b_q[31] ? a_q[31] : difference[31];
  wire        below      = difference[32];
  wire        holds      = (opcode[2] ? below : opcode[1] ? less : equal) != opcode[0];

  wire [31:0] step = is_bra ? rel24 : is_branch && holds ? rel12 : is_ldi ? 32'd8 : 32'd4;

  // ---- Loads and stores. The lowest address holds the most significant byte.

  wire [31:0] address    = a_q + off16;
  wire        misaligned = size == WORD ? address[1:0] != 2'd0 : size == HALF && address[0];

  wire [ 3:0] lanes  = size == WORD ? 4'b1111 : (size == HALF ? 4'b1100 : 4'b1000) >> address[1:0];
  wire [31:0] stored = size == BYTE ? {4{b_q[7:0]}} : size == HALF ? {2{b_q[15:0]}} : b_q;

  wire        extends_sign = opcode[2];
  wire [15:0] half         = address[1] ? mem_rdata_i[15:0] : mem_rdata_i[31:16];
  wire [ 7:0] octet        = address[0] ? half[7:0] : half[15:8];
  wire [31:0] loaded       = size == BYTE ? {{24{extends_sign && octet[7]}}, octet}
                           : size == HALF ? {{16{extends_sign && half[15]}}, half} : mem_rdata_i;

  // ---- Control

  wire asks    = phase_q == EXECUTE && (is_ldi || is_data);
  wire waits   = phase_q == DECODE || (phase_q == WRITE && (is_ldi || is_data));
  wire goes_on = !waits || mem_ack_i;
  wire refused = (phase_q == DECODE || phase_q == WRITE) && mem_ack_i && mem_err_i;

  reg [2:0] fault;
  always @* begin
    if (phase_q == FETCH && pc_q[1:0] != 2'd0) fault = FETCH_MISALIGNED;
    else if (refused) fault = phase_q == WRITE && is_data ? DATA_BUS : FETCH_BUS;
    else if (phase_q == EXECUTE && !legal) fault = ILLEGAL;
    else if (asks && is_data && misaligned) fault = DATA_MISALIGNED;
    else fault = NO_FAULT;
  end

  always @(posedge clk_i) begin
    if (rst_i) begin
      phase_q <= FETCH;
      pc_q    <= RESET_PC;
      fault_o <= NO_FAULT;
    end else if (fault != NO_FAULT) begin
      phase_q <= STOPPED;
      fault_o <= fault;
    end else if (goes_on) begin
      case (phase_q)
        FETCH: phase_q <= DECODE;
        DECODE: begin
          phase_q <= EXECUTE;
          word_q  <= mem_rdata_i;
          a_q     <= bank_a_q[a_reg];
          b_q     <= bank_b_q[b_reg];
        end
        EXECUTE: phase_q <= is_mul ? MULTIPLY : WRITE;
        MULTIPLY: begin
          if (b_q[31:1] == 31'd0) phase_q <= WRITE;
          a_q <= a_q << 1;
          b_q <= b_q >> 1;
        end
        WRITE: begin
          phase_q <= FETCH;
          pc_q    <= pc_q + step;
        end
        default: ;
      endcase
    end
  end

  // ---- Ports

  assign mem_req_o   = fault == NO_FAULT && (phase_q == FETCH || asks);
  assign mem_fetch_o = !(asks && is_data);
  assign mem_we_o    = asks && is_store;
  assign mem_addr_o  = !asks ? pc_q : is_data ? address : pc_q + 32'd4;
  assign mem_be_o    = mem_fetch_o ? 4'b1111 : lanes;
  assign mem_wdata_o = stored;

  assign features_o     = 8'b0111;
  assign retire_o       = phase_q == WRITE && goes_on && fault == NO_FAULT;
  assign retire_pc_o    = pc_q;
  assign retire_insn_o  = word_q;
  assign retire_flags_o = 4'd0;
  assign write_o        = retire_o && writes;
  assign write_reg_o    = word_q[3:0];
  assign write_data_o   = is_ldi ? mem_rdata_i : is_small ? imm24 : is_high ? {word_q[31:16], 16'd0}
                        : is_logic ? bits : is_shift ? shifted : is_mul ? product_q
                        : is_load ? loaded : sum;
  assign peek_data_o    = bank_a_q[peek_reg_i];
  assign peek_flags_o   = 4'd0;
endmodule

`default_nettype wire
