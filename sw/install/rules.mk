# Installing and packaging; see docs/install.md.

SHIP := $(BUILD)/obj/sw/install/ship

$(SHIP): $(BUILD)/obj/sw/install/ship.o $(COSIM_LIB)
	$(call say,LINK,$@) $(CC) $(HOST_LDFLAGS) $^ $(COSIM_LIBS) -o $@.new && mv $@.new $@

# A checkout has this much ready too, for runs that start with an empty cache.
$(DOOR_SHARE)/runtime.ready: $(DOOR_SHARE).ready $(shell command -v verilator verilator_bin) | $(SHIP)
	$(call say,SHIP,runtime-base) rm -rf $(@D)/ready && mkdir $(@D)/ready && \
	    $(SHIP) $(@D)/ready runtime base && touch $@

simulator: $(DOOR_SHARE)/runtime.ready
