// classic: one instruction at a time, in four clocks, on one memory port.
//
//   FETCH    Request the word at PC. Finish the last instruction's second write, if it had one.
//   DECODE   The word arrives. Decode it, and read operands a and b.
//   EXECUTE  Read operand c. Make the test, request the data or the second word, or start a
//            multiplication or division.
//   WRITE    Write the result, the flags and PC.
//
// DECODE and WRITE last until memory has answered. WRITE also waits for multiply and divide, and
// repeats for each word of a register list.

`default_nettype none
`include "sz32_isa.vh"

module sz32_classic #(
  parameter integer EXT = 1,  // the extension; MUL and DIV need it
  parameter integer MUL = 1,
  parameter integer DIV = 1
) (
  input  wire        clk_i,
  input  wire        rst_i,
  output wire [ 3:0] features_o,
  output wire [ 2:0] fault_o,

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
  output wire        update_o,
  output wire [ 3:0] update_reg_o,
  output wire [31:0] update_data_o,
  input  wire [ 3:0] peek_reg_i,
  output wire [31:0] peek_data_o,
  output wire [ 3:0] peek_flags_o
);
  `include "sz32_op.vh"

  localparam [0:0] HAS_EXT  = EXT != 0;
  localparam [0:0] HAS_MUL  = HAS_EXT && MUL != 0;
  localparam [0:0] HAS_DIV  = HAS_EXT && DIV != 0;
  localparam [3:0] FEATURES = `SZ32_HAS_BASE | {4{HAS_EXT}} & `SZ32_HAS_EXT
                            | {4{HAS_MUL}} & `SZ32_HAS_MUL | {4{HAS_DIV}} & `SZ32_HAS_DIV;

  // One bit for each phase. A fault clears them all.
  localparam integer FETCH = 0, DECODE = 1, EXECUTE = 2, WRITE = 3;
  reg [3:0] phase_q;

  reg [31:0] pc_q;
  reg [ 3:0] flags_q;
  reg [ 2:0] fault_q;

  // The instruction, from DECODE until the next one's.
  reg [31:0] word_q;
  reg [63:0] op_q;
  reg [31:0] a_q, b_q;
  reg [ 3:0] c_reg_q;  // also where the result goes
  reg [ 3:0] update_reg_q;

  // What EXECUTE, or the last step of a list, leaves for WRITE.
  reg asked_q;    // memory owes an answer
  reg to_pc_q;    // the answer is the new PC
  reg writes_q;
  reg taken_q;    // the branch is taken
  reg updates_q;  // and what WRITE leaves for FETCH

  wire answered = mem_ack_i && !mem_err_i;
  wire refused  = mem_ack_i && mem_err_i;

  // ---- DECODE

  wire        legal;
  wire [63:0] op;
  wire [ 3:0] a_reg, b_reg, c_reg, update_reg;
  wire [31:0] immediate;

  sz32_decoder #(
    .FEATURES(FEATURES)
  ) u_decoder (
    .word_i      (mem_rdata_i),
    .legal_o     (legal),
    .op_o        (op),
    .a_reg_o     (a_reg),
    .b_reg_o     (b_reg),
    .c_reg_o     (c_reg),
    .update_reg_o(update_reg),
    .immediate_o (immediate)
  );

  // ---- EXECUTE

  wire [31:0] a_or_c;  // one read port gives a in DECODE and c after it
  wire [31:0] b;
  wire [31:0] sum, result, update;
  wire [ 3:0] sum_flags;
  wire        holds;

  sz32_condition u_condition (
    .op_i   (op_q),
    .cond_i (`SZ32_COND(word_q)),
    .flags_i(flags_q),
    .a_i    (a_q),
    .b_i    (b_q),
    .holds_o(holds)
  );

  sz32_alu u_alu (
    .op_i    (op_q),
    .word_i  (word_q),
    .a_i     (a_q),
    .b_i     (b_q),
    .carry_i (flags_q[0]),
    .holds_i (holds),
    .sum_o   (sum),
    .flags_o (sum_flags),
    .result_o(result),
    .update_o(update)
  );

  wire        busy;
  wire [31:0] long_result;
  wire        is_long = (HAS_MUL || HAS_DIV) && |(op_q & (MULTIPLIES | DIVIDES));

  sz32_muldiv #(
    .MUL     (HAS_MUL),
    .DIV     (HAS_DIV),
    .MUL_BITS(4),
    .DIV_BITS(1)
  ) u_muldiv (
    .clk_i   (clk_i),
    .rst_i   (rst_i),
    .start_i (phase_q[EXECUTE] && is_long),
    .op_i    (op_q),
    .a_i     (a_q),
    .b_i     (b_q),
    .c_i     (a_or_c),
    .busy_o  (busy),
    .result_o(long_result)
  );

  // PC + 4, but for a taken branch in WRITE.
  wire [31:0] distance = |(op_q & FAR) ? `SZ32_REL24(word_q) : `SZ32_REL12(word_q);
  wire [31:0] pc_sum   = pc_q + (taken_q ? distance : 32'd4);

  // ---- Memory

  wire        due, to_pc, listed, misaligned;
  wire [ 3:0] list_reg, be;
  wire [31:0] address, move, loaded;
  /* verilator lint_off UNUSEDSIGNAL */
  wire        first, last;
  wire [31:0] asked_address;
  /* verilator lint_on UNUSEDSIGNAL */

  wire next_in_list = phase_q[WRITE] && answered && listed;
  wire step         = phase_q[EXECUTE] || next_in_list;
  wire two_words    = |(op_q & TWO_WORDS);
  wire bad_address  = phase_q[EXECUTE] && due && misaligned;
  wire bad_pc       = phase_q[FETCH] && pc_q[1:0] != 2'd0;

  sz32_access #(
    .LISTS(HAS_EXT)
  ) u_access (
    .clk_i     (clk_i),
    .start_i   (phase_q[DECODE]),
    .list_i    (`SZ32_LIST(mem_rdata_i)),
    .step_i    (step),
    .op_i      (op_q),
    .frame_i   (`SZ32_FRAME(word_q)),
    .a_i       (a_q),
    .sum_i     (sum),
    .first_o   (first),
    .due_o     (due),
    .last_o    (last),
    .to_pc_o   (to_pc),
    .listed_o  (listed),
    .list_reg_o(list_reg),
    .address_o (address),
    .previous_o(asked_address),
    .move_o    (move)
  );

  sz32_request_lanes u_request_lanes (
    .op_i        (op_q),
    .offset_i    (address[1:0]),
    .c_i         (a_or_c),
    .imm4_i      (`SZ32_IMM4(word_q)),
    .link_i      (pc_sum),
    .misaligned_o(misaligned),
    .be_o        (be),
    .wdata_o     (mem_wdata_o)
  );

  sz32_load_lanes u_load_lanes (
    .op_i    (op_q),
    .offset_i(asked_address[1:0]),
    .rdata_i (mem_rdata_i),
    .value_o (loaded)
  );

  assign mem_req_o   = phase_q[FETCH] ? !rst_i && !bad_pc
                                      : step && (due || two_words) && !bad_address;
  assign mem_fetch_o = phase_q[FETCH] || two_words;
  assign mem_we_o    = !mem_fetch_o && |(op_q & STORES);
  assign mem_addr_o  = mem_fetch_o ? pc_q : address;
  assign mem_be_o    = mem_fetch_o ? 4'b1111 : be;

  // ---- WRITE

  wire ready = phase_q[WRITE] && (asked_q ? answered : !busy);

  assign retire_o     = ready && !listed;
  assign write_o      = ready && writes_q;
  assign write_reg_o  = c_reg_q;
  assign write_data_o = asked_q ? loaded : is_long ? long_result : result;

  // There is one write port, so an update waits for FETCH, when the ALU still shows it.
  assign update_o      = retire_o && |(op_q & UPDATES);
  assign update_reg_o  = update_reg_q;
  assign update_data_o = update;

  /* verilator lint_off PINCONNECTEMPTY */
  sz32_regfile u_regfile (
    .clk_i        (clk_i),
    .a_reg_i      (phase_q[DECODE] ? a_reg : listed ? list_reg : c_reg_q),
    .a_data_o     (a_or_c),
    .b_reg_i      (b_reg),
    .b_data_o     (b),
    .c_reg_i      (4'd0),
    .c_data_o     (),
    .peek_reg_i   (peek_reg_i),
    .peek_data_o  (peek_data_o),
    .write_i      (write_o || updates_q),
    .write_reg_i  (updates_q ? update_reg_q : c_reg_q),
    .write_data_i (updates_q ? update : write_data_o),
    .update_i     (1'b0),
    .update_reg_i (4'd0),
    .update_data_i(32'd0)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  // ---- The datapath's registers

  always @(posedge clk_i) begin
    if (phase_q[DECODE]) begin
      word_q       <= mem_rdata_i;
      op_q         <= op;
      a_q          <= a_or_c;
      b_q          <= HAS_EXT && |(op & (B_N2 | B_N3)) ? b : immediate;
      c_reg_q      <= c_reg;
      update_reg_q <= update_reg;
    end else if (step) begin
      // The base instructions do without the second read port: their b is c.
      if (!HAS_EXT && |(op_q & B_N2)) b_q <= a_or_c;
      // A list needs the adder only for its first address, and then for R15.
      if (|(op_q & LIST)) b_q <= move;
      if (listed) c_reg_q <= list_reg;
      asked_q  <= due || two_words;
      to_pc_q  <= to_pc;
      writes_q <= listed ? |(op_q & LOADS) : |(op_q & WRITES) && (holds || !(|(op_q & ONLY_IF)));
    end
  end

  // ---- Control

  reg [2:0] fault;
  always @* begin
    if (bad_pc) fault = `SZ32_FAULT_FETCH_MISALIGNED;
    else if (bad_address) fault = `SZ32_FAULT_DATA_MISALIGNED;
    else if (refused && (phase_q[DECODE] || two_words)) fault = `SZ32_FAULT_FETCH_BUS;
    else if (refused) fault = `SZ32_FAULT_DATA_BUS;
    else if (phase_q[DECODE] && answered && !legal) fault = `SZ32_FAULT_ILLEGAL;
    else fault = `SZ32_FAULT_NONE;
  end

  always @(posedge clk_i) begin
    if (rst_i) begin
      phase_q   <= 4'd1 << FETCH;
      pc_q      <= `SZ32_RESET_PC;
      flags_q   <= 4'd0;
      fault_q   <= `SZ32_FAULT_NONE;
      taken_q   <= 1'b0;
      updates_q <= 1'b0;
    end else begin
      if (fault != `SZ32_FAULT_NONE) phase_q <= 4'd0;
      else if (phase_q[DECODE] ? answered : !phase_q[WRITE] || retire_o)
        phase_q <= {phase_q[2:0], phase_q[3]};
      fault_q <= fault_q | fault;

      if (phase_q[EXECUTE]) taken_q <= |(op_q & BRANCHES) && holds;
      else if (phase_q[FETCH]) taken_q <= 1'b0;

      updates_q <= update_o && !(writes_q && update_reg_q == c_reg_q);
      if (retire_o) flags_q <= retire_flags_o;

      if (phase_q[DECODE] && mem_ack_i && |(op & TWO_WORDS)) pc_q <= pc_sum;
      else if (ready && to_pc_q) pc_q <= mem_rdata_i;
      else if (retire_o && !(|(op_q & LOADS_PC))) pc_q <= |(op_q & JUMPS) ? a_or_c : pc_sum;
    end
  end

  // ---- Status and trace

  reg [31:0] trace_pc_q;
  always @(posedge clk_i) if (phase_q[FETCH]) trace_pc_q <= pc_q;

  assign features_o     = FEATURES;
  assign fault_o        = fault_q;
  assign retire_pc_o    = trace_pc_q;
  assign retire_insn_o  = word_q;
  assign retire_flags_o = |(op_q & SETS_FLAGS) ? sum_flags : flags_q;
  assign peek_flags_o   = flags_q;
endmodule

`default_nettype wire
