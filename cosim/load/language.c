/* The table of languages. */
#include "load/language.h"

#include <string.h>

static const struct language languages[] = {
    {.name = "C or assembly", .endings = {".c", ".s", ".S"}},
    {.name = "C++",
     .endings = {".cc", ".cpp", ".cxx"},
     .choice = "c++",
     .driver = "sz32-elf-g++",
     .library = "-lstdc++"},
    {.name = "Fortran",
     .endings = {".f", ".f90", ".F", ".F90"},
     .has_modules = true,
     .choice = "fortran",
     .driver = "sz32-elf-gfortran",
     .library = "-lgfortran"},
};

const struct language *language_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < sizeof languages / sizeof *languages; i++)
        for (const char *const *ending = languages[i].endings; *ending; ending++)
            if (strcmp(dot, *ending) == 0)
                return &languages[i];
    return NULL;
}
