# `make time-grade`: how long whole classes take.

## time-grade: Time sz32 grade on made-up classes; CLASSES="programs cores=10" picks some
.PHONY: time-grade
time-grade: all
	@PATH="$$(realpath $(BUILD)/bin):$$PATH" tests/grade/benchmark.sh $(BUILD)/time-grade $(CLASSES)
