// A five-stage pipeline with part of the instruction set, which README.md lists. It leaves all
// hazards to hazards.v. It is not handed in, and the checks use it as it is.
//
//   F  The word arrives, and the next is requested. `bra` is followed here, so it is no hazard.
//   D  Decode the word, and read the registers.
//   X  Compute, decide a branch, and request data.
//   M  The data arrives.
//   W  Write the register, and retire.
//
// Signals start with the letter of their stage. A stage that is not valid holds a bubble.

`default_nettype none

module sz32_core (
  input  wire        clk_i,
  input  wire        rst_i,
  output wire [ 7:0] features_o,
  output reg  [ 2:0] fault_o,

  output wire        imem_req_o,
  output wire [31:0] imem_addr_o,
  input  wire        imem_ack_i,
  input  wire        imem_err_i,
  input  wire [31:0] imem_rdata_i,

  output wire        dmem_req_o,
  output wire        dmem_we_o,
  output wire [31:0] dmem_addr_o,
  output wire [ 3:0] dmem_be_o,
  output wire [31:0] dmem_wdata_o,
  input  wire        dmem_ack_i,
  input  wire        dmem_err_i,
  input  wire [31:0] dmem_rdata_i,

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
  localparam [ 2:0] NO_FAULT = 3'd0, ILLEGAL = 3'd1, FETCH_BUS = 3'd3, DATA_MISALIGNED = 3'd4,
                    DATA_BUS = 3'd5;
  localparam [ 7:0] MOV = 8'h05, BRA = 8'h0a, ADD = 8'h10, SUB = 8'h12, AND = 8'h14, OR = 8'h16,
                    XOR = 8'h17, BEQ = 8'h50, BNE = 8'h51, LDW = 8'h82, STW = 8'h8a;
  localparam [ 1:0] FROM_M = 2'd1, FROM_W = 2'd2;

  reg [31:0] regs_q[0:15];

  reg        d_valid_q, x_valid_q, m_valid_q, w_valid_q;
  reg [31:0] f_pc_q, d_pc_q, x_pc_q, m_pc_q, w_pc_q;
  reg [31:0] f_word_q, d_word_q, x_word_q, m_word_q, w_word_q;
  reg        f_refused_q, d_refused_q;
  reg [ 2:0] x_fault_q;
  reg        x_writes_q, m_writes_q, w_writes_q;
  reg [ 3:0] x_b_reg_q;
  reg [31:0] x_a_q, x_b_q, m_result_q, w_result_q;

  wire       stall, flush_d, flush_x;
  wire [1:0] forward_a, forward_b;

  // ---- W

  assign retire_o      = w_valid_q;
  assign retire_pc_o   = w_pc_q;
  assign retire_insn_o = w_word_q;
  assign write_o       = w_valid_q && w_writes_q;
  assign write_reg_o   = w_word_q[3:0];
  assign write_data_o  = w_result_q;

  always @(posedge clk_i) begin
    if (write_o && !rst_i) regs_q[write_reg_o] <= write_data_o;
  end

  // ---- M. For a load, m_result_q is not the data: that comes too late in the clock for X.

  wire m_loads   = m_word_q[15:8] == LDW;
  wire m_asked   = m_valid_q && (m_loads || m_word_q[15:8] == STW);
  wire m_refused = m_asked && dmem_ack_i && dmem_err_i;
  wire m_waits   = m_asked && (!dmem_ack_i || dmem_err_i);

  always @(posedge clk_i) begin
    w_valid_q  <= !rst_i && m_valid_q && !m_waits;
    w_pc_q     <= m_pc_q;
    w_word_q   <= m_word_q;
    w_writes_q <= m_writes_q;
    w_result_q <= m_loads ? dmem_rdata_i : m_result_q;
  end

  // ---- X

  wire [31:0] x_a = forward_a == FROM_M ? m_result_q : forward_a == FROM_W ? w_result_q : x_a_q;
  wire [31:0] x_b = forward_b == FROM_M ? m_result_q : forward_b == FROM_W ? w_result_q : x_b_q;

  wire [7:0] x_opcode = x_word_q[15:8];
  wire       x_loads  = x_opcode == LDW;
  wire       x_stores = x_opcode == STW;

  reg [31:0] x_result;
  always @* begin
    casez (x_opcode)
      MOV:         x_result = x_a;
      ADD:         x_result = x_b + x_a;
      SUB:         x_result = x_b - x_a;
      AND:         x_result = x_b & x_a;
      OR:          x_result = x_b | x_a;
      XOR:         x_result = x_b ^ x_a;
      8'b0010?000: x_result = x_a + {{16{x_word_q[11]}}, x_word_q[31:16]};
      8'b0100????: x_result = {{8{x_word_q[11]}}, x_word_q[11:4], x_word_q[31:16]};
      default:     x_result = x_a + {{16{x_word_q[31]}}, x_word_q[31:16]};
    endcase
  end

  // An instruction that faults stays in X, while those before it finish.
  wire [2:0] x_fault = !x_valid_q ? NO_FAULT
                     : x_fault_q != NO_FAULT ? x_fault_q
                     : (x_loads || x_stores) && x_result[1:0] != 2'd0 ? DATA_MISALIGNED : NO_FAULT;

  wire x_waits = m_waits || x_fault != NO_FAULT;
  wire x_moves = x_valid_q && !x_waits;
  wire x_taken = x_moves && (x_opcode == BEQ && x_a == x_b || x_opcode == BNE && x_a != x_b);

  wire [31:0] x_target = x_pc_q + {{18{x_word_q[31]}}, x_word_q[31:20], 2'd0};

  assign dmem_req_o   = x_moves && (x_loads || x_stores);
  assign dmem_we_o    = x_stores;
  assign dmem_addr_o  = x_result;
  assign dmem_be_o    = 4'b1111;
  assign dmem_wdata_o = x_b;

  always @(posedge clk_i) begin
    if (!m_waits) begin
      m_valid_q  <= x_moves;
      m_pc_q     <= x_pc_q;
      m_word_q   <= x_word_q;
      m_writes_q <= x_writes_q;
      m_result_q <= x_result;
    end
    if (m_refused) fault_o <= DATA_BUS;
    else if (!m_valid_q && fault_o == NO_FAULT) fault_o <= x_fault;

    if (rst_i) begin
      m_valid_q <= 1'b0;
      fault_o   <= NO_FAULT;
    end
  end

  // ---- D. Operand a is n1, and b is n3, or n2 for a store.

  wire [7:0] d_opcode = d_word_q[15:8];

  wire d_mov    = d_word_q[31:8] == {16'd0, MOV};
  wire d_small  = d_opcode[7:4] == 4'h4;
  wire d_add    = (d_opcode & 8'hf7) == 8'h20;
  wire d_three  = d_word_q[31:20] == 12'd0 && (d_opcode == ADD || d_opcode == SUB
               || d_opcode == AND || d_opcode == OR || d_opcode == XOR);
  wire d_branch = d_word_q[3:0] == 4'd0 && (d_opcode == BEQ || d_opcode == BNE);
  wire d_load   = d_opcode == LDW;
  wire d_store  = d_opcode == STW;

  wire d_writes  = d_mov || d_small || d_add || d_three || d_load;
  wire d_reads_b = d_three || d_branch || d_store;
  wire d_reads_a = d_reads_b || d_mov || d_add || d_load;
  wire d_legal   = d_writes || d_reads_b || d_opcode == BRA;

  wire [3:0] d_a_reg = d_word_q[7:4];
  wire [3:0] d_b_reg = d_store ? d_word_q[3:0] : d_word_q[19:16];

  // What W writes in this clock, D can already read.
  wire [31:0] d_a = write_o && write_reg_o == d_a_reg ? write_data_o : regs_q[d_a_reg];
  wire [31:0] d_b = write_o && write_reg_o == d_b_reg ? write_data_o : regs_q[d_b_reg];

  always @(posedge clk_i) begin
    if (x_waits) begin
      // W moves on meanwhile, so X keeps what was forwarded.
      x_a_q <= x_a;
      x_b_q <= x_b;
    end else begin
      x_valid_q  <= d_valid_q && !flush_x;
      x_pc_q     <= d_pc_q;
      x_word_q   <= d_word_q;
      x_fault_q  <= d_refused_q ? FETCH_BUS : d_legal ? NO_FAULT : ILLEGAL;
      x_writes_q <= d_writes;
      x_b_reg_q  <= d_b_reg;
      x_a_q      <= d_a;
      x_b_q      <= d_b;
    end
    if (rst_i) x_valid_q <= 1'b0;
  end

  // ---- F

  reg f_asked_q;  // memory owes an answer,
  reg f_stale_q;  // which a branch has made useless
  reg f_held_q;   // the word came earlier, and is in f_word_q

  wire        f_valid   = f_held_q || (f_asked_q && imem_ack_i && !f_stale_q);
  wire        f_refused = f_held_q ? f_refused_q : imem_err_i;
  wire [31:0] f_word    = f_held_q ? f_word_q : imem_rdata_i;

  wire f_moves = f_valid && !x_waits && !stall;
  wire f_keeps = f_valid && !f_moves && !x_taken;
  wire f_owed  = f_asked_q && !imem_ack_i;

  wire [31:0] f_step = f_word[15:8] != BRA ? 32'd4
                     : {{6{f_word[7]}}, f_word[7:0], f_word[19:16], f_word[31:20], 2'd0};

  assign imem_req_o  = !f_owed && !f_keeps && !rst_i && fault_o == NO_FAULT;
  assign imem_addr_o = x_taken ? x_target : f_moves ? f_pc_q + f_step : f_pc_q;

  always @(posedge clk_i) begin
    f_pc_q      <= rst_i ? RESET_PC : imem_addr_o;
    f_asked_q   <= !rst_i && (f_owed || imem_req_o);
    f_stale_q   <= !rst_i && f_owed && (f_stale_q || x_taken);
    f_held_q    <= !rst_i && f_keeps;
    f_word_q    <= f_word;
    f_refused_q <= f_refused;

    if (!x_waits && !stall) begin
      d_valid_q   <= f_valid;
      d_pc_q      <= f_pc_q;
      d_word_q    <= f_word;
      d_refused_q <= f_refused;
    end
    if (rst_i || (flush_d && !x_waits)) d_valid_q <= 1'b0;
  end

  // ---- Hazards. While X waits for memory, nothing before it moves, whatever this unit says.

  hazards u_hazards (
    .d_reads_a_i(d_valid_q && d_reads_a),
    .d_a_reg_i  (d_a_reg),
    .d_reads_b_i(d_valid_q && d_reads_b),
    .d_b_reg_i  (d_b_reg),
    .x_a_reg_i  (x_word_q[7:4]),
    .x_b_reg_i  (x_b_reg_q),
    .x_taken_i  (x_taken),
    .x_loads_i  (x_valid_q && x_loads),
    .x_writes_i (x_valid_q && x_writes_q),
    .x_reg_i    (x_word_q[3:0]),
    .m_writes_i (m_valid_q && m_writes_q),
    .m_reg_i    (m_word_q[3:0]),
    .w_writes_i (write_o),
    .w_reg_i    (write_reg_o),
    .stall_o    (stall),
    .flush_d_o  (flush_d),
    .flush_x_o  (flush_x),
    .forward_a_o(forward_a),
    .forward_b_o(forward_b)
  );

  assign features_o     = 8'b0011;
  assign retire_flags_o = 4'd0;
  assign peek_data_o    = regs_q[peek_reg_i];
  assign peek_flags_o   = 4'd0;
endmodule

`default_nettype wire
