## view-speed: Time `sz32 view`, and the opening of its page in Chromium
.PHONY: view-speed
view-speed: all
	$(Q)PATH="$$(realpath $(BUILD))/bin:$$PATH" tests/view/speed.sh
