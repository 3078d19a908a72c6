/* Writes the profile through Jansson. */
#include "profile/files.h"

#include "base/json.h"
#include "base/text.h"
#include "load/source.h"

#include <stdlib.h>

enum {
    VERSION = 1
};

typedef json_t *describer(const struct summary *summary, const struct item *item);

/* Takes the object, and gives it back or else null. */
static json_t *with_costs(json_t *object, const struct costs *costs, bool with_zeros)
{
    json_t *causes = json_object();
    int failures = 0;
    for (size_t cause = 0; cause < CAUSES; cause++)
        if (with_zeros || costs->cycles[cause] > 0)
            failures += json_object_set_new_nocheck(causes, cause_words[cause].key,
                                                    json_integer((json_int_t)costs->cycles[cause]));
    failures += json_object_set_new_nocheck(object, "cycles",
                                            json_integer((json_int_t)costs_cycles(costs)));
    failures += json_object_set_new_nocheck(object, "instructions",
                                            json_integer((json_int_t)costs->instructions));
    failures += json_object_set_new_nocheck(object, "causes", causes);
    if (failures == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *describe_function(const struct summary *summary, const struct item *item)
{
    (void)summary;
    const struct routine *routine = item->routine;
    return json_pack("{s:s, s:I, s:I, s:I}", "name", routine->name, "address",
                     (json_int_t)routine->function->start, "calls", (json_int_t)routine->calls,
                     "inclusive", (json_int_t)routine->inclusive);
}

static json_t *describe_inlined(const struct summary *summary, const struct item *item)
{
    (void)summary;
    return json_pack("{s:o, s:s}", "name", json_take_string(symbols_spell(item->place->function)),
                     "function", item->routine->name);
}

static json_t *describe_line(const struct summary *summary, const struct item *item)
{
    (void)summary;
    if (!item_has_line(item))
        return json_pack("{s:s}", "function", item->routine->name);
    return json_pack("{s:s, s:o, s:i}", "function", item->routine->name, "file",
                     json_take_string(text_line(source_name(item->place))), "line",
                     item->place->line);
}

static json_t *describe_instruction(const struct summary *summary, const struct item *item)
{
    char text[ISA_TEXT_SIZE];
    summary_disassemble(summary, item->site, text);
    json_t *object = json_pack("{s:I, s:s}", "address", (json_int_t)item->site->pc, "text", text);
    if (json_object_update_new(object, describe_line(summary, item)) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *list(const struct summary *summary, enum grouping grouping, describer *describe)
{
    struct rows rows;
    if (!summary_group(summary, grouping, NULL, &rows))
        return NULL;
    if (grouping != BY_INSTRUCTION)
        summary_rank(&rows);
    json_t *array = json_array();
    for (const struct row *row = rows.all; array && row < rows.all + rows.count; row++) {
        json_t *object = with_costs(describe(summary, &row->first), &row->costs, false);
        if (json_array_append_new(array, object) != 0) {
            json_decref(array);
            array = NULL;
        }
    }
    free(rows.all);
    return array;
}

bool files_write_json(const struct summary *summary, FILE *stream)
{
    const struct paths *paths = summary->paths;
    json_t *head = json_pack("{s:i, s:o, s:o, s:b}", "version", VERSION, "program",
                             json_take_string(text_line(summary->program)), "core",
                             json_take_string(text_line(summary->core)), "all_paths",
                             !paths->full && !paths->too_deep);
    json_t *object = with_costs(head, &summary->total, true);
    json_t *lists = json_pack("{s:o, s:o, s:o, s:o}", "functions",
                              list(summary, BY_FUNCTION, describe_function), "inlined",
                              list(summary, BY_INLINED, describe_inlined), "lines",
                              list(summary, BY_LINE, describe_line), "addresses",
                              list(summary, BY_INSTRUCTION, describe_instruction));
    char *text =
        json_object_update_new(object, lists) == 0 ? json_dumps(object, JSON_COMPACT) : NULL;
    const bool done = text;
    if (done)
        fprintf(stream, "%s\n", text);
    free(text);
    json_decref(object);
    return done;
}
