// The eight base instructions, in four clocks each.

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
  localparam [ 7:0] LDI = 8'h04, MOV = 8'h05, RET = 8'h06, JMP = 8'h07;
  localparam [ 2:0] NO_FAULT = 3'd0, ILLEGAL = 3'd1, FETCH_MISALIGNED = 3'd2, FETCH_BUS = 3'd3;
  localparam [ 2:0] DATA_MISALIGNED = 3'd4, DATA_BUS = 3'd5;
  localparam [ 2:0] FETCH = 3'd0, DECODE = 3'd1, EXECUTE = 3'd2, WRITE = 3'd3, STOPPED = 3'd4;

  reg [ 2:0] phase_q;
  reg [31:0] pc_q;
  reg [31:0] word_q;   // the instruction
  reg [ 3:0] flags_q;  // S, Z, V, C
  reg [31:0] regs_q[0:15];

  wire [3:0] n1 = word_q[7:4];
  wire [3:0] n2 = word_q[3:0];

  // Opcodes 0 to 3: bit 9 chooses a subtraction, and bit 8 takes C in.
  wire is_sum = word_q[31:10] == 22'd0;
  wire is_ldi = word_q[31:4] == {16'd0, LDI, 4'd0};
  wire is_mov = word_q[31:8] == {16'd0, MOV};
  wire is_ret = word_q == {16'd0, RET, 8'd0};
  wire is_jmp = word_q == {16'd0, JMP, 8'd0};

  wire legal     = is_sum || is_ldi || is_mov || is_ret || is_jmp;
  wire two_words = is_ldi || is_jmp;
  wire uses_bus  = two_words || is_ret;

  wire [31:0] source = regs_q[n1];
  wire [31:0] target = regs_q[n2];
  wire [31:0] stack  = regs_q[15];

  // In 33 bits, the top one is the carry of a sum and the borrow of a difference.
  wire        subtracts = word_q[9];
  wire [32:0] carry_in  = {32'd0, word_q[8] && flags_q[0]};
  wire [32:0] sum       = subtracts ? {1'b0, target} - {1'b0, source} - carry_in
                                    : {1'b0, target} + {1'b0, source} + carry_in;
  wire        overflow  = target[31] == (source[31] ^ subtracts) && sum[31] != target[31];

  wire        writes     = !is_jmp;
  wire [31:0] result     = is_sum ? sum[31:0] : is_mov ? source
                         : is_ret ? stack - 32'd4 : mem_rdata_i;
  wire [ 3:0] next_flags = is_sum ? {sum[31], sum[31:0] == 32'd0, overflow, sum[32]} : flags_q;
  wire [31:0] next_pc    = is_jmp || is_ret ? mem_rdata_i : pc_q + (two_words ? 32'd8 : 32'd4);

  // Memory may take any number of clocks to answer, so DECODE and WRITE wait for it.
  wire waits   = phase_q == DECODE || (phase_q == WRITE && uses_bus);
  wire goes_on = !waits || mem_ack_i;

  // In FETCH and DECODE, word_q is still the last instruction.
  wire reads_data = is_ret && (phase_q == EXECUTE || phase_q == WRITE);

  reg [2:0] fault;
  always @* begin
    if (phase_q == FETCH && pc_q[1:0] != 2'd0) fault = FETCH_MISALIGNED;
    else if (waits && mem_ack_i && mem_err_i) fault = reads_data ? DATA_BUS : FETCH_BUS;
    else if (phase_q == EXECUTE && !legal) fault = ILLEGAL;
    else if (reads_data && stack[1:0] != 2'd0) fault = DATA_MISALIGNED;
    else fault = NO_FAULT;
  end

  assign mem_req_o   = fault == NO_FAULT && (phase_q == FETCH || (phase_q == EXECUTE && uses_bus));
  assign mem_fetch_o = !reads_data;
  assign mem_we_o    = 1'b0;
  assign mem_addr_o  = phase_q == FETCH ? pc_q : reads_data ? stack : pc_q + 32'd4;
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
  assign write_reg_o    = is_ret ? 4'd15 : n2;
  assign write_data_o   = result;
  assign peek_data_o    = regs_q[peek_reg_i];
  assign peek_flags_o   = flags_q;
endmodule

`default_nettype wire
