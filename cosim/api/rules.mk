# libsz32.so, the public library. The build folder holds it as an installation's lib/sz32 does.

API_LIBRARY := $(BUILD)/lib/libsz32.so.0
API_FILES := $(API_LIBRARY) $(BUILD)/lib/libsz32.so $(BUILD)/lib/pkgconfig/sz32.pc \
    $(BUILD)/include/sz32.h
SZ32_VERSION = $(word 2,$(shell $(SZ32) --version))

# The archive gives only what these functions need.
$(API_LIBRARY): $(BUILD)/obj/cosim/api/sz32.o $(COSIM_LIB) cosim/api/exports.map
	$(call say,LINK,$@) $(CC) $(HOST_LDFLAGS) -shared $(filter %.o %.a,$^) $(COSIM_LIBS) \
	    -Wl,-soname,$(@F),--version-script,cosim/api/exports.map,--as-needed,-z,defs \
	    -o $@.new && mv $@.new $@

$(BUILD)/lib/libsz32.so: | $(API_LIBRARY)
	$(Q)ln -sf $(notdir $(API_LIBRARY)) $@

$(BUILD)/lib/pkgconfig/sz32.pc: cosim/api/sz32.pc.in $(SZ32)
	@mkdir -p $(@D)
	$(Q)sed 's/@VERSION@/$(SZ32_VERSION)/' $< >$@

$(BUILD)/include/sz32.h: cosim/api/sz32.h
	$(Q)install -D -m 644 $< $@

simulator: $(API_FILES)

tidy/cosim/api/example/stores.c: TIDY_FLAGS = -Icosim/api
