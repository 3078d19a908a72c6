# Read after GDB's own gdb/Makefile, to build it sooner.

# Most of a typical file's time goes on the same few headers, so they are compiled once. They count as
# the system's, so that our own files answer for no warning in them.
sz32_headers := defs arch-utils block breakpoint cli/cli-style cli/cli-utils command completer \
    dwarf2/frame expression frame frame-unwind gdbarch gdbcmd gdbcore gdbthread gdbtypes inferior \
    infrun language objfiles observable regcache source symfile symtab target target-descriptions \
    top ui-out valprint value

# These do not begin with defs.h.
sz32_pch_users := $(filter-out alloc.o gmp-utils.o target/% version.o xml-builtin.o,$(LIBGDB_OBS))

sz32-pch.h:
	printf '#include "%s.h"\n' $(sz32_headers) | sed '1i #pragma GCC system_header' >sz32-headers.h
	echo '#include "sz32-headers.h"' >$@

sz32-pch.h.gch: sz32-pch.h | $(generated_files)
	$(CXX) $(CXX_DIALECT) $(INTERNAL_CFLAGS) $(CXXFLAGS) -x c++-header -c -MD -MP -MT $@ \
	    -MF sz32-pch.d -o $@ sz32-pch.h
-include sz32-pch.d

$(sz32_pch_users): sz32-pch.h.gch
$(sz32_pch_users): private CPPFLAGS += -include sz32-pch.h

# Upstream's files are compiled with -w.
sz32-%.o: private GDB_WARN_CFLAGS :=
