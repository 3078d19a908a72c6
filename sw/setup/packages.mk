# Sees to the packages that the goals need, before any other rules are read: those may ask the tools
# questions. A goal that is not named here needs the simulator's and the toolchain's.

needs_clean := nothing
needs_help := nothing
needs_simulator := simulator
needs_toolchain := toolchain
needs_synth := simulator synth
needs_synth-check := simulator toolchain synth
needs_format := format
needs_lint := simulator toolchain lint
needs_tidy := $(needs_lint)
needs_gdb := gdb
needs_test := simulator toolchain gdb test
needs_torture := simulator toolchain torture
needs_check := simulator toolchain torture
needs_accept := nothing
needs_fuzz-readers := simulator toolchain readers
needs_test-slurm := $(needs_test) slurm
needs_mutate := simulator toolchain mutate
needs_formal := simulator formal
needs_fuzz-planted := $(needs_test)
needs_fpga := simulator toolchain fpga
needs_tapeout := simulator toolchain synth tapeout
needs_tinytapeout := simulator toolchain tapeout
needs_test-tapeout := $(needs_test)
needs_bench := simulator toolchain bench
needs_bench-debug := $(needs_bench) gdb
needs_bench-view := $(needs_test)
needs_bench-grade := $(needs_test)
needs_layout := simulator toolchain synth layout
needs_stage := simulator toolchain gdb install
needs_install := $(needs_stage)
needs_dist := $(needs_stage) dist
needs_test-dist := $(needs_test) pristine
needs_uninstall := nothing

# lint-shell needs what lint does, tidy/FILE what tidy does, and so on.
needs = $(or $(needs_$1),$(needs_$(firstword $(subst -, ,$(subst /, ,$1)))),simulator toolchain)
PACKAGE_GROUPS := $(filter-out nothing $(if $(TOOLCHAIN),toolchain), \
    $(sort $(foreach goal,$(or $(MAKECMDGOALS),all),$(call needs,$(goal)))))

# `make -n` and `make -q`, which shells run to complete a word, must install nothing.
make_letters := $(filter-out -%,$(firstword $(MAKEFLAGS)))
only_asking := $(findstring n,$(make_letters))$(findstring q,$(make_letters))

ifneq ($(and $(PACKAGE_GROUPS),$(if $(only_asking),,yes)),)
$(shell sw/setup/packages.sh $(PACKAGE_GROUPS) >&2)
ifneq ($(.SHELLSTATUS),0)
$(error the packages for this goal are not in place)
endif
endif
