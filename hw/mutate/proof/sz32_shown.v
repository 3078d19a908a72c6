// A core's outputs, with zeros wherever docs/core-interface.md says that they mean nothing.

`default_nettype none

module sz32_shown (
  input  wire         rst_i,
  input  wire [  7:0] features_o,
  input  wire [  2:0] fault_o,

  /* verilator lint_off UNUSEDSIGNAL */
`ifdef SZ32_TWO_PORTS
  input  wire         imem_req_o,
  input  wire [ 31:0] imem_addr_o,
  input  wire         dmem_req_o,
  input  wire         dmem_we_o,
  input  wire [ 31:0] dmem_addr_o,
  input  wire [  3:0] dmem_be_o,
  input  wire [ 31:0] dmem_wdata_o,
`else
  input  wire         mem_req_o,
  input  wire         mem_fetch_o,
  input  wire         mem_we_o,
  input  wire [ 31:0] mem_addr_o,
  input  wire [  3:0] mem_be_o,
  input  wire [ 31:0] mem_wdata_o,
`endif
  /* verilator lint_on UNUSEDSIGNAL */

  input  wire         retire_o,
  input  wire [ 31:0] retire_pc_o,
  input  wire [ 31:0] retire_insn_o,
  input  wire [  3:0] retire_flags_o,
  input  wire         write_o,
  input  wire [  3:0] write_reg_o,
  input  wire [ 31:0] write_data_o,
  input  wire         update_o,
  input  wire [  3:0] update_reg_o,
  input  wire [ 31:0] update_data_o,
  input  wire [ 31:0] peek_data_o,
  input  wire [  3:0] peek_flags_o,

  output wire [  1:0] req_o,
  output wire [289:0] shown_o
);
  function [67:0] request(input fetch, input we, input [31:2] addr, input [3:0] be,
                          input [31:0] wdata);
    request = {fetch, we, addr, be,
               wdata & {32{we}} & {{8{be[3]}}, {8{be[2]}}, {8{be[1]}}, {8{be[0]}}}};
  endfunction

`ifdef SZ32_TWO_PORTS
  assign req_o = {imem_req_o, dmem_req_o};
  wire [29:0] second = imem_addr_o[31:2];
  wire [67:0] first  = request(1'b0, dmem_we_o, dmem_addr_o[31:2], dmem_be_o, dmem_wdata_o);
`else
  assign req_o = {1'b0, mem_req_o};
  wire [29:0] second = 30'd0;
  wire [67:0] first  = request(mem_fetch_o, mem_we_o, mem_addr_o[31:2], mem_be_o, mem_wdata_o);
`endif

  wire [245:0] running = {
    fault_o,
    req_o, {68{req_o[0]}} & first, {30{req_o[1]}} & second,
    retire_o, {68{retire_o}} & {retire_pc_o, retire_insn_o, retire_flags_o},
    write_o, {36{write_o}} & {write_reg_o, write_data_o},
    update_o, {36{update_o}} & {update_reg_o, update_data_o}
  };

  assign shown_o = {features_o, peek_data_o, peek_flags_o, {246{!rst_i}} & running};
endmodule

`default_nettype wire
