# The unit tests of the host device share a stand-in for the machine.

$(BUILD)/tests/runtime/device_test $(BUILD)/tests/runtime/sandbox_test: \
    $(BUILD)/obj/tests/runtime/rig.o
