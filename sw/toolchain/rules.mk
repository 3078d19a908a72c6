# Puts the sz32-elf-* commands into $(BUILD)/bin, and links $(BUILD)/toolchain to their prefix.

## TOOLCHAIN=DIR: Use the toolchain installed in DIR, and build none
.PHONY: FORCE toolchain
toolchain: $(TOOLCHAIN_READY)
all: toolchain

$(TOOLCHAIN_READY): FORCE
	@mkdir -p $(BUILD)/bin
	@ln -sfn "$(TOOLCHAIN)" $(BUILD)/toolchain
	@for tool in "$(TOOLCHAIN)"/bin/sz32-elf-*; do [ ! -e "$$tool" ] || ln -sf "$$tool" $(BUILD)/bin; done
	@[ -e $@ ] || touch $@
