# sz32, with a timer round the core: it ends by printing the share of the time that checking took.

SZ32_TIMED := $(BUILD)/tests/lockstep/sz32-timed

$(SZ32_TIMED): $(patsubst %.c,$(BUILD)/obj/%.o,tests/lockstep/timed.c $(wildcard cosim/cli/*.c)) \
    $(COSIM_LIB) | simulator
	@mkdir -p $(@D)
	$(call say,LINK,$@) $(CC) $(HOST_LDFLAGS) $(COSIM_LDFLAGS) \
	    -Wl,--wrap=lockstep_run,--wrap=rig_run $^ $(COSIM_LIBS) -o $@

test-programs: $(SZ32_TIMED)
