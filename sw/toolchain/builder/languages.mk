# The part of tree.mk that adds C++ and Fortran with their libraries, when they are asked for.

all: $(if $(findstring c++,$(SZ32_LANGUAGES)),libstdc++/installed) \
    $(if $(findstring fortran,$(SZ32_LANGUAGES)),libgfortran/installed)

# The C++ front end claims two of the back end's files, with a flag that bars the headers which gcc.mk
# precompiles. They are compiled as they are for C.
GCC_MAKE += CFLAGS-attribs.o= CFLAGS-incpath.o=

# Their configure scripts learn what the C library has by linking, so they get a whole C toolchain.
C_PARTS := binutils gcc libgcc newlib runtime
STAGED := $(CURDIR)/stage/prefix/bin/$(TRIPLE)-

stage/gathered: $(C_PARTS:=/installed)
	@rm -rf stage/prefix && mkdir -p stage/prefix
	$(call step,cp -al $(C_PARTS:=/install/prefix/.) stage/prefix)

stage/contents.note: stage/gathered
	$(call note,$(call sums,stage/prefix))

# ---- C++. g++ would link the library that is being built, so gcc stands in for it.

libstdc++/settings.note: stage/contents.note gcc/archive.note gcc/port.note FORCE | gcc/ported
	$(call note,cat $(filter %.note,$^) && echo $(LIBSTDCXX_OPTIONS))

libstdc++/configured: libstdc++/settings.note
	$(call step,$(call configure,libstdc++/obj,gcc/src/libstdc++-v3,$(LIBSTDCXX_OPTIONS)) \
	    CC=$(STAGED)gcc CXX=$(STAGED)gcc)

# The other folders hold manuals, translations, tests and scripts for GDB.
libstdcxx_make = for folder in include libsupc++ src; do $(SUBMAKE) -C libstdc++/obj/$$folder

libstdc++/installed: libstdc++/configured $(BUILDER)/tree.mk $(BUILDER)/languages.mk
	$(call step,$(libstdcxx_make); done && $(call install,$(libstdcxx_make),install); done)

# ---- Fortran. libgfortran looks for libbacktrace and libgcc's headers beside its own folder.

libgfortran/settings.note: stage/contents.note gcc/archive.note gcc/port.note FORCE | gcc/ported
	$(call note,cat $(filter %.note,$^) && echo $(LIBBACKTRACE_OPTIONS) $(LIBGFORTRAN_OPTIONS))

libgfortran/configured: libgfortran/settings.note | libgcc/installed
	$(call step,rm -rf libgfortran/obj && mkdir -p libgfortran/obj && \
	    ln -sr libgcc/obj/$(TRIPLE)/libgcc libgfortran/obj && \
	    ($(call configure,libgfortran/obj/libbacktrace,gcc/src/libbacktrace,$(LIBBACKTRACE_OPTIONS)) \
	    CC=$(STAGED)gcc) && \
	    $(call configure,libgfortran/obj/libgfortran,gcc/src/libgfortran,$(LIBGFORTRAN_OPTIONS)) \
	    CC=$(STAGED)gcc GFORTRAN=$(STAGED)gfortran)

# gfortran refuses an include folder that is missing, and is given one for GCC's build.
libgfortran/installed: libgfortran/configured $(BUILDER)/tree.mk $(BUILDER)/languages.mk
	$(call step,mkdir -p libgfortran/gcc && $(SUBMAKE) -C libgfortran/obj/libbacktrace && \
	    $(SUBMAKE) -C libgfortran/obj/libgfortran && \
	    $(call install,$(SUBMAKE) -C libgfortran/obj/libgfortran,install))
