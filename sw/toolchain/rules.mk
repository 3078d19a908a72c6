# Puts the sz32-elf-* commands into $(BUILD)/bin, and links $(BUILD)/toolchain to their prefix.
# builder/ builds that toolchain, or finds it in the cache; see docs/toolchain.md.

# A build folder keeps its languages until it is told otherwise.
LANGUAGES := $(or $(file <$(BUILD)/languages),c)

## toolchain: Build the GNU toolchain alone, or find it in the cache
## LANGUAGES=LIST: Build for c,c++,fortran or some of them, from now on; at first, c
## CHECKING=yes: Build the toolchain with debug information and all of GCC's own checks
## TOOLCHAIN=DIR: Use the toolchain installed in DIR, and build none
.PHONY: FORCE toolchain
toolchain: $(TOOLCHAIN_READY)
all: toolchain

# The builder has job slots of its own, as many as this make's, which it uses at a low priority.
toolchain_jobs = $(or $(patsubst -j%,%,$(lastword $(filter -j%,$(MAKEFLAGS)))),$(JOBS))
toolchain_prefix = $(if $(TOOLCHAIN),realpath -e "$(TOOLCHAIN:~/%=$(HOME)/%)", \
    sw/toolchain/builder/build.sh "$(LANGUAGES)" $(toolchain_jobs) $(if $(filter yes,$(CHECKING)),checking))

$(TOOLCHAIN_READY): FORCE
	$(Q)prefix=$$($(toolchain_prefix)); sw/toolchain/link.sh "$$prefix" $(BUILD) $@
	$(if $(TOOLCHAIN),,@echo "$(LANGUAGES)" >$(BUILD)/languages)

# The parts of GCC's source that tests and benchmarks use. Depend on $(GCC_SOURCE_READY).
GCC_SOURCE := $(BUILD)/gcc-source
GCC_SOURCE_READY := $(GCC_SOURCE).ready
GCC_SOURCE_PARTS := zlib libiberty include gcc/testsuite/lib gcc/testsuite/config \
    gcc/testsuite/gcc.c-torture/execute $(addprefix gcc/testsuite/gcc.dg/,dg.exp builtin-apply* \
    builtins-config.h torture/stackalign)

$(GCC_SOURCE_READY): sw/toolchain/rules.mk sw/toolchain/builder/sources.txt
	@rm -rf $@ $(GCC_SOURCE) && mkdir -p $(GCC_SOURCE)
	$(call say,UNPACK,$(GCC_SOURCE)) archive=$$(sw/toolchain/builder/archive.sh gcc); \
	    tar -xf "$$archive" -C $(GCC_SOURCE) --strip-components=1 --no-same-owner \
	    --wildcards --no-wildcards-match-slash $(GCC_SOURCE_PARTS:%='*/%')
	@touch $@
