/* Writes the generated texts, and copies our Verilog beside the top module. */
#include "soc/generate.h"

#include "base/folder.h"
#include "base/output.h"
#include "door/build.h"
#include "door/path.h"
#include "door/sources.h"
#include "soc/writers.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void write_sources(const struct soc *soc, FILE *stream)
{
    for (size_t i = 0; i < soc->verilog_count; i++)
        fprintf(stream, "%s\n", soc->verilog[i]);
}

/* The first shows that a folder is ours. */
static const struct product {
    const char *name;
    void (*write)(const struct soc *soc, FILE *stream);
    const char *rest; /* a shared file that follows; or null */
} PRODUCTS[] = {
    {"specs", soc_write_specs, NULL},          {"soc.ld", soc_write_regions, "soc/sections.ld"},
    {"soc.inc", soc_write_macros, NULL},       {"sources.txt", write_sources, NULL},
    {"include/soc.h", soc_write_header, NULL}, {"rtl/soc.v", soc_write_top, NULL},
    {"soc.svd", soc_write_svd, NULL},          {"soc.md", soc_write_page, NULL},
};

bool soc_find_shared(const char *name, char path[PATH_MAX], struct error *error)
{
    char door[PATH_MAX];
    return build_find_share(door, error) &&
           path_format(path, error, "%.*s%s", (int)(basename(door) - door), door, name);
}

static int is_entry(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static bool is_free(const char *folder, struct error *error)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_entry, NULL);
    if (count < 0)
        return error_system(error, "cannot write into %s", folder);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    char path[PATH_MAX];
    struct input mark = {0};
    bool ours = path_join(path, folder, PRODUCTS[0].name, error) &&
                input_read(&mark, path, error) &&
                memmem(mark.bytes, mark.size, SOC_BANNER, strlen(SOC_BANNER));
    free(mark.bytes);
    return count == 0 || ours ||
           error_set(error,
                     "%s holds files that sz32 soc did not write: name a new or empty folder",
                     folder);
}

static bool make_folder(const char *folder, const char *ending, struct error *error)
{
    char path[PATH_MAX];
    return path_format(path, error, "%s%s", folder, ending) &&
           folder_make(path, ACCESSPERMS, error);
}

/* The file holds what `write` gives, if there is one, and then the text. */
static bool write_file(const struct soc *soc, void (*write)(const struct soc *, FILE *),
                       const struct input *text, const char *path, struct error *error)
{
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    if (write)
        write(soc, output.stream);
    if (text->size > 0)
        fwrite(text->bytes, 1, text->size, output.stream);
    return output_commit(&output, error);
}

static bool write_product(const struct soc *soc, const struct product *product, const char *folder,
                          struct error *error)
{
    char path[PATH_MAX];
    struct input rest = {0};
    bool done = (!product->rest ||
                 (soc_find_shared(product->rest, path, error) && input_read(&rest, path, error))) &&
                path_join(path, folder, product->name, error) &&
                write_file(soc, product->write, &rest, path, error);
    free(rest.bytes);
    return done;
}

static bool copy_verilog(const char *shared, const char *folder, struct error *error)
{
    char path[PATH_MAX];
    struct sources sources = {0};
    bool done = soc_find_shared(shared, path, error) && sources_read_folder(&sources, path, error);
    for (size_t i = 0; done && i < sources.count; i++)
        done = path_format(path, error, "%s/rtl/%s", folder, sources.files[i].name) &&
               write_file(NULL, NULL, &sources.files[i].text, path, error);
    sources_free(&sources);
    return done;
}

bool soc_generate(const struct soc *soc, const char *folder, struct error *error)
{
    bool done = make_folder(folder, "", error) && is_free(folder, error) &&
                write_product(soc, &PRODUCTS[0], folder, error) &&
                make_folder(folder, "/include", error) && make_folder(folder, "/rtl", error);
    for (size_t i = 1; done && i < sizeof PRODUCTS / sizeof *PRODUCTS; i++)
        done = write_product(soc, &PRODUCTS[i], folder, error);
    return done && copy_verilog("door/core", folder, error) &&
           copy_verilog("soc/rtl", folder, error);
}
