/* Compiles and links with the flags that `sz32 run` uses. */
#include "grade/software.h"

#include "grade/hardware.h"
#include "load/language.h"
#include "load/symbols.h"

#include <string.h>

/* $1 is a system's description, or empty. */
static const char GCC[] =
    "[ -z \"$1\" ] || sz32 soc \"./$1\" -o .soc >/dev/null 2>../log || { cat ../log >&2; exit 1; "
    "}\n"
    "shift\n"
    "sz32-elf-gcc -fdebug-prefix-map=\"$PWD\"=. \"$@\" -o ../product && cat ../product >&3";

/* Checks often differ only in a -D, which bears on neither plain assembly nor a link. Without it,
 * they are the same step. */
static const char *flags_for(const struct lab_check *check, bool preprocesses)
{
    const char *flags = check->cflags ? check->cflags : "", *word = flags;
    while (strncmp(word += strspn(word, " "), "-D", 2) == 0)
        word += strcspn(word, " \t\n");
    return preprocesses || *word ? flags : "";
}

static bool start_gcc(struct attempt *attempt, const struct software_request *request,
                      bool preprocesses, struct step *step)
{
    const struct lab_check *check = attempt->check;
    const char *flags = flags_for(check, preprocesses);
    const char *core = strcmp(request->core, "model") == 0 ? "classic" : request->core;
    const char *target = request->on_system ? "-B.soc/" : attempt_format(attempt, "-mcpu=%s", core);
    *step =
        (struct step){.script = GCC, .hides_cores = !request->on_system, .limits = check->limits};
    if (request->on_system)
        hardware_add_outline(attempt, &step->files);
    files_put(&step->files, (struct file){".flags", flags, strlen(flags), false});
    step_add(step, request->on_system ? check->soc : "");
    step_add(step, target);
    step_add(step, "-O2");
    step_add(step, "-g");
    return target;
}

/* A student's source sees the rest of the submission. A driver sees the program's headers. */
static void add_neighbours(const struct attempt *attempt, const struct files *sources,
                           const struct file *source, struct files *files)
{
    const struct files *near = source->submitted ? &attempt->work->files : sources;
    attempt_add_given(attempt, files);
    for (size_t i = 0; i < near->count; i++) {
        const char *name = near->items[i].name;
        if (source->submitted ? !file_is_verilog(name) : !language_of(name))
            files_put(files, near->items[i]);
    }
    files_put(files, *source);
}

static bool compile_source(struct attempt *attempt, const struct software_request *request,
                           const struct files *sources, const struct file *source,
                           struct file *object)
{
    struct step step;
    const char *doing = attempt_format(attempt, "compiling %s", source->name);
    const char *path =
        attempt_format(attempt, "%s%s", strchr("-@", source->name[0]) ? "./" : "", source->name);
    if (!doing || !path ||
        !start_gcc(attempt, request, strcmp(file_ending(source->name), ".s") != 0, &step))
        return false;
    add_neighbours(attempt, sources, source, &step.files);
    step_add(&step, "@.flags");
    step_add(&step, "-c");
    step_add(&step, path);
    const struct input *product = attempt_make(attempt, &step, doing);
    if (!product)
        return false;
    *object = (struct file){attempt_format(attempt, ".%td-%.200s.o", source - sources->items + 1,
                                           basename(source->name)),
                            product->bytes, product->size, files_any_submitted(&step.files)};
    return object->name;
}

static bool link_objects(struct attempt *attempt, const struct software_request *request,
                         struct step *step, bool has_main, struct software *software)
{
    const struct files *sources = &software->sources;
    if (!has_main && !request->on_system)
        step_add(step, "-nostartfiles");
    step_add(step, "@.flags");
    for (size_t i = 0; i < sources->count; i++) {
        const struct language *language = language_of(sources->items[i].name);
        if (language && language->library)
            step_add(step, language->library);
    }
    if (request->on_system || strcmp(request->core, "mini") != 0)
        step_add(step, "-lm");
    const struct input *product = attempt_make(attempt, step, "linking the program");
    if (product)
        software->program = (struct file){".program", product->bytes, product->size,
                                          files_any_submitted(&step->files)};
    return product;
}

/* Students try their functions with a `main` of their own, and leave it in. */
static bool set_main_aside(struct attempt *attempt, struct file *object)
{
    struct step step = {.script = "sz32-elf-objcopy --redefine-sym main=main.unused \"$1\" "
                                  "../product && cat ../product >&3",
                        .hides_cores = true,
                        .limits = attempt->check->limits};
    files_put(&step.files, *object);
    step_add(&step, object->name);
    const struct input *product = attempt_make(attempt, &step, "setting its own `main` aside");
    if (product)
        *object = (struct file){object->name, product->bytes, product->size, true};
    return product;
}

bool software_build(struct attempt *attempt, const struct software_request *request,
                    struct software *software)
{
    *software = (struct software){0};
    const struct files *sources = &software->sources;
    struct step link;
    if (!attempt_pick(attempt, request->files, &software->sources) ||
        !start_gcc(attempt, request, false, &link))
        return false;
    if (sources->count == 0)
        return attempt_fail(attempt, "no file of the program was handed in");
    bool has_objects = false;
    struct file own_main = {0}; /* the student's object that has one */
    for (const struct file *source = sources->items; source < sources->items + sources->count;
         source++) {
        struct file object;
        if (!language_of(source->name))
            continue;
        if (!compile_source(attempt, request, sources, source, &object))
            return false;
        bool is_main = symbols_export((char *)object.bytes, object.size, "main");
        software->has_driver = software->has_driver || (is_main && !source->submitted);
        if (is_main && source->submitted)
            own_main = object;
        has_objects = true;
        files_put(&link.files, object);
        step_add(&link, object.name);
    }
    bool starts_in_lab =
        software->has_driver || (attempt->check->expected.ends_at && !sources->items[0].submitted &&
                                 language_of(sources->items[0].name));
    if (own_main.name && starts_in_lab) {
        if (!set_main_aside(attempt, &own_main))
            return false;
        files_put(&link.files, own_main);
    }
    bool has_main = software->has_driver || (own_main.name && !starts_in_lab);
    software->program = sources->items[0]; /* an image needs no building */
    return !has_objects || link_objects(attempt, request, &link, has_main, software);
}
