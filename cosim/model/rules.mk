# Each handler of the fast run must keep its own code and its own jump to the next, for the host to
# predict it well; these passes would merge them.
$(BUILD)/obj/cosim/model/run.o: HOST_CFLAGS += -fno-crossjumping -fno-gcse -fno-tree-tail-merge \
    -fno-code-hoisting -fno-tree-pre -fno-tree-vectorize
