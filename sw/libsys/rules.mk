# The toolchain's build installs libsys through install.mk; here it is only linted.

$(addprefix tidy/,$(wildcard sw/libsys/*.c sw/libsys/soc/*.c)): TIDY_FLAGS = -Isw/libsys/include
