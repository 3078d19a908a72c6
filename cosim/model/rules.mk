# Each handler of the fast run must keep its own jump to the next, for the host to predict it well.
$(BUILD)/obj/cosim/model/run.o: HOST_CFLAGS += -fno-crossjumping -fno-gcse -fno-tree-tail-merge
