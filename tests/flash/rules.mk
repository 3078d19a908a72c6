# The models of the flash and the PSRAMs as a module for Icarus, and the lint of their bench.

$(BUILD)/tests/flash/pmod.vpi: tests/flash/pmod_vpi.c cosim/base/error.c $(wildcard cosim/qspi/*)
	@mkdir -p $(@D)
	$(call say,LINK,$@) $(CC) $(HOST_CPPFLAGS) $(filter-out $(SANITIZERS),$(HOST_CFLAGS)) -fPIC \
	    -shared $(filter %.c,$^) -o $@

test-programs: $(BUILD)/tests/flash/pmod.vpi

.PHONY: lint-flash
lint: lint-flash
lint-flash:
	$(call say,LINT,tests/flash) verilator --lint-only -Wall --timing -Wno-UNUSEDSIGNAL \
	    -y hw/rtl/periph -GCACHE=64 -GPORTS=2 tests/flash/bench.v

tidy/tests/flash/programs/heap.c: $(BUILD)/soc/hw/soc/tile/specs
tidy/tests/flash/programs/heap.c: TIDY_FLAGS = -isystem $(BUILD)/soc/hw/soc/tile/include
