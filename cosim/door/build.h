/* Turns a core's Verilog into a shared library, through the cache. */
#ifndef SZ32_DOOR_BUILD_H
#define SZ32_DOOR_BUILD_H

#include "door/design.h"

#include <limits.h>

/* Runs a build that counts its branches, so that the compiler can lay out the next one. */
struct training {
    const char *name; /* changes when the workload does */
    bool (*run)(const char *library, struct error *error);
};

/* The folder of the test bench, our cores' Verilog and their ready-made libraries. */
bool build_find_share(char share[PATH_MAX], struct error *error);

/* Gives the library's path. With `training` it takes longer to build, and runs faster. */
bool build_design(const struct design_request *request, const struct training *training,
                  char library[PATH_MAX], struct error *error);

#endif
