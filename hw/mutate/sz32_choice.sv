// Chooses a mutant by `--plusarg +mutant=N`. Without that, or with 0, the core is as it was.

`default_nettype none

module sz32_choice (
    output logic [11:0] mutant_o
);
  initial if (!$value$plusargs("mutant=%d", mutant_o)) mutant_o = 12'd0;
endmodule

`default_nettype wire
