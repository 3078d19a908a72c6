// Inside classic and mini. SZ32_CLASSIC is the path to the module sz32_classic.

`define C `SZ32_CLASSIC
`define GIVES_ADDRESS (req && !fetch && `C.HAS_EXT && |(`C.op_q & AT_SUM))
`define GIVES_RESULT (`C.updates_q || write && !`C.asked_q && !`C.is_long)
`define COMPUTES (`GIVES_ADDRESS || `GIVES_RESULT || retire && `C.sets_flags)

`SIGNAL(pc, 32, `C.pc_q)
`SIGNAL(next_pc, 32, !`C.in_write ? `C.pc_sum : `C.to_pc_q ? rdata
                     : |(`C.op_q & JUMPS) ? `C.a_or_c : `C.pc_sum)
`SIGNAL(a, 32, `C.in_decode ? `C.a_or_c : `C.a_q)
`SIGNAL(b, 32, !`C.HAS_EXT && `C.step ? `C.a_or_c : !`C.in_decode ? `C.b_q
               : |(`C.op & (B_N2 | B_N3)) ? `C.b_or_sp : `C.immediate)
`SIGNAL(alu, 32, `C.step && `C.due ? `C.sum : `C.updates_q ? `C.update : `C.result)

`SIGNAL(a_or_c_reg, 4, `C.u_regfile.a_reg_i)
`SIGNAL(b_reg, 4, `C.HAS_EXT ? `C.u_regfile.b_reg_i : `C.u_regfile.a_reg_i)
`SIGNAL(file_reg, 4, `C.u_regfile.write_reg_i)

`SIGNAL(ext, 1, `C.HAS_EXT)
`SIGNAL(in_fetch, 1, `C.in_fetch)
`SIGNAL(in_decode, 1, `C.in_decode)
`SIGNAL(in_execute, 1, `C.in_execute)
`SIGNAL(in_write, 1, `C.in_write)
`SIGNAL(ready, 1, `C.ready)
`SIGNAL(asked, 1, `C.asked_q)
`SIGNAL(divides, 1, |(`C.op_q & DIVIDES))

`SIGNAL(decodes, 1, `C.in_decode && `C.answered)
`SIGNAL(reads_a, 1, `C.in_decode && `C.answered && !(|(`C.op & A_NONE)))
`SIGNAL(reads_b, 1, `C.HAS_EXT ? `C.in_decode && `C.answered && |(`C.op & (B_N2 | B_N3))
                    : `C.step && |(`C.op_q & (B_N2 | A_SP)))
`SIGNAL(has_a, 1, !(|(`C.op_q & A_NONE)))
`SIGNAL(stores_c, 1, req && we && !(|(`C.op_q & (STORES_IMM4 | STORES_LINK))))
`SIGNAL(tests, 1, `C.in_execute && |(`C.op_q & TEST))
`SIGNAL(tests_flags, 1, (`C.op_q & TEST) == IF_FLAGS)
`SIGNAL(holds, 1, `C.holds)
`SIGNAL(sets_flags, 1, retire && `C.sets_flags)
`SIGNAL(starts_long, 1, `C.u_muldiv.start_i)
`SIGNAL(runs_long, 1, `C.in_write && `C.is_long)
`SIGNAL(gives_address, 1, `GIVES_ADDRESS)
`SIGNAL(gives_result, 1, `GIVES_RESULT)
`SIGNAL(computes, 1, `COMPUTES)
`SIGNAL(holds_operands, 1, `COMPUTES || `C.HAS_EXT && `C.in_execute)
`SIGNAL(file_writes, 1, `C.u_regfile.write_i)

`SIGNAL(pc_moves, 1, `C.pc_moves)
`SIGNAL(pc_loads, 1, `C.in_write && `C.to_pc_q)
`SIGNAL(pc_jumps, 1, `C.in_write && |(`C.op_q & JUMPS))
`SIGNAL(pc_branches, 1, `C.in_write && |(`C.op_q & BRANCHES) && `C.holds_q)
