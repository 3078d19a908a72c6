# `make demo`: the original's test vectors while the toolchain builds, then a C program.

DEMO_VECTORS := tests/original/vectors.mem
DEMO_PROGRAM := sw/examples/hello.c

## demo: Set everything up, then run the original's test vectors and a C program in lockstep
.PHONY: demo demo-vectors
demo: demo-vectors toolchain
	@printf '\n== A C program, built by our GCC, on the classic core in lockstep with the model\n'
	$(TARGET)gcc -O2 -g $(DEMO_PROGRAM) -o $(BUILD)/demo.elf
	$(SZ32) run $(BUILD)/demo.elf
	@printf '\n== Now try your own: $(SZ32) run FILE.c\n'

demo-vectors: simulator
	@printf "\n== The original's test vectors, on the mini core in lockstep with the model\n"
	$(SZ32) run --core mini $(DEMO_VECTORS)
