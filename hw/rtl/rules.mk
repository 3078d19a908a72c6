# The cores' sources, their generated header, and their lint.

RTL_SOURCES := $(sort $(wildcard hw/rtl/core/*.v))
RTL_HEADERS := $(wildcard hw/rtl/core/*.vh) $(BUILD)/gen/sz32_isa.vh
RTL_INCLUDES := -Ihw/rtl/core -I$(BUILD)/gen

$(BUILD)/gen/gen_verilog: $(BUILD)/obj/hw/isa/gen_verilog.o $(BUILD)/obj/hw/isa/isa.o
	@mkdir -p $(@D)
	$(call say,LINK,$@) $(CC) $(HOST_LDFLAGS) $^ -o $@

$(BUILD)/gen/sz32_isa.vh: $(BUILD)/gen/gen_verilog
	$(call say,GEN,$@) $< >$@.new && mv $@.new $@

test-programs: $(BUILD)/gen/sz32_isa.vh

# Every parameter set: a top, then its overrides.
RTL_VARIANTS := mini \
    $(foreach core,classic swift,$(foreach mul,0 1,$(foreach div,0 1,$(core)+MUL=$(mul)+DIV=$(div))))

.PHONY: lint-rtl
lint: lint-rtl
lint-rtl: $(RTL_SOURCES) $(RTL_HEADERS)
	$(call say,LINT,hw/rtl) for variant in $(RTL_VARIANTS); do \
	    verilator --lint-only -Wall --default-language 1364-2005 $(RTL_INCLUDES) $(RTL_SOURCES) \
	        --top-module sz32_$${variant//+/ -G}; \
	done
	$(Q)verilator --lint-only -Wall $(RTL_INCLUDES) --top-module sz32_core hw/rtl/skeleton/*.v
