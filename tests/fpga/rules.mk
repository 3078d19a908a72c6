# A faulty serial line, for the boot loader's tests.

$(BUILD)/tests/fpga/line: $(BUILD)/obj/tests/fpga/line.o
	@mkdir -p $(@D)
	$(call say,LINK,$@) $(CC) $(HOST_LDFLAGS) $^ -o $@

test-programs: $(BUILD)/tests/fpga/line

.PHONY: lint-fpga-tests
lint: lint-fpga-tests
lint-fpga-tests:
	$(call say,LINT,tests/fpga) verilator --lint-only -Wall --timing -y hw/synth/fpga/rtl \
	    tests/fpga/reset_bench.v

tidy/tests/fpga/programs/ticks.c: $(BUILD)/soc/tests/fpga/ticking/specs
tidy/tests/fpga/programs/ticks.c: TIDY_FLAGS = -isystem $(BUILD)/soc/tests/fpga/ticking/include
