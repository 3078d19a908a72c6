# Systems on a chip.

COSIM_LIBS += -lyaml
