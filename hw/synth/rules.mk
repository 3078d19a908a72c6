# Synthesis, timing and power of the cores on standard cells, and lockstep runs of their netlists.

PDK ?= osu018
SYNTH_CORES ?= mini classic swift

SYNTH_PDK := hw/synth/pdk/$(PDK)
SYNTH_OUT := $(BUILD)/synth/$(PDK)

# A file in hw/synth/rtl stands in for the cores' file of that name. The clock gate is the PDK's.
SYNTH_RTL := $(filter-out %/sz32_clock_gate.v,$(wildcard hw/synth/rtl/*.v))
SYNTH_SOURCES := $(filter-out $(addprefix %/,$(notdir $(SYNTH_RTL))),$(RTL_SOURCES)) $(SYNTH_RTL)

synth_settings = SYNTH_PDK=$(SYNTH_PDK) SYNTH_TOP=sz32_$* SYNTH_OUT=$(@D)

.PRECIOUS: $(SYNTH_OUT)/%/netlist.v
$(SYNTH_OUT)/%/netlist.v: $(SYNTH_SOURCES) $(RTL_HEADERS) $(SYNTH_PDK)/pdk.tcl $(SYNTH_PDK)/cells.v \
    hw/synth/common.tcl hw/synth/synthesize.tcl $(wildcard hw/synth/map/*)
	@mkdir -p $(@D)
	$(call say,YOSYS,$*) $(synth_settings) SYNTH_SOURCES='$(RTL_INCLUDES) $(SYNTH_SOURCES)' \
	    yosys -q -l $(@D)/yosys.log -c hw/synth/synthesize.tcl

$(SYNTH_OUT)/%/result.json: $(SYNTH_OUT)/%/netlist.v hw/synth/analyse.tcl hw/synth/power.tcl
	$(call say,OPENSTA,$*) $(synth_settings) sta -no_init -no_splash -exit hw/synth/analyse.tcl

## synth: Show each core's area, clock and power on standard cells (SYNTH_CORES=mini for one)
.PHONY: synth
synth: $(SYNTH_CORES:%=$(SYNTH_OUT)/%/result.json)
	$(Q)jq --slurp . $^ >$(SYNTH_OUT)/synth.json
	$(Q)jq --raw-output --from-file hw/synth/table.jq $(SYNTH_OUT)/synth.json
	@echo 'JSON: $(SYNTH_OUT)/synth.json. Paths: $(SYNTH_OUT)/CORE/timing.txt.'
