# What the tests of the runtime need besides the commands.

$(BUILD)/tests/runtime/device_test $(BUILD)/tests/runtime/sandbox_test: \
    $(BUILD)/obj/tests/runtime/rig.o

test-programs: $(if $(filter tests/zlib/%,$(CHOSEN_TESTS)),$(GCC_SOURCE_READY))

tidy/tests/runtime/programs/zip.c: $(GCC_SOURCE_READY)
tidy/tests/runtime/programs/zip.c: TIDY_FLAGS = -isystem $(GCC_SOURCE)/zlib
