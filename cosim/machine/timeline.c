/* Spaces the copies by their size, so that they take a fixed, small share of the time. */
#include "machine/timeline.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    /* Instructions between copies. */
    CORE_SPACING = 1 << 15,
    CORE_SPACING_A_BYTE = 4,
    MEMORY_SPACING = 1 << 22,
    MEMORY_SPACING_A_PAGE = 1 << 15,
    /* A journal that outgrows both this and the memory in use brings the next copy forward. */
    JOURNAL_SIZE = 16 << 20,
};

struct timeline {
    const struct model *model;
    const struct lockstep *lockstep;
    struct snapshot *older, *newer;
    uint64_t next_pause; /* the first instruction at which anything is due */
    struct journal journal, interrupts;
    size_t journal_then; /* its size at the last checkpoint */
    size_t pages;        /* in use, when they were last counted */
    bool lost;

    size_t depth, count;
    struct checkpoint checkpoints[]; /* oldest first */
};

static void add_checkpoint(struct timeline *timeline, struct memory *memory)
{
    const struct model *model = timeline->model;
    struct checkpoint *checkpoint = &timeline->checkpoints[timeline->count++];
    *checkpoint = (struct checkpoint){.retired = model->retired,
                                      .pc = model->pc,
                                      .flags = model->flags,
                                      .enabled = model->enabled,
                                      .memory = memory};
    memcpy(checkpoint->r, model->r, sizeof model->r);
    timeline->journal_then = timeline->journal.size;
}

static void drop_checkpoint(struct timeline *timeline)
{
    struct checkpoint *first = timeline->checkpoints;
    memory_destroy(first->memory);
    memmove(first, first + 1, --timeline->count * sizeof *first);
    journal_forget_before(&timeline->journal, first->retired);
    journal_forget_before(&timeline->interrupts, first->retired);
}

struct timeline *timeline_create(const struct model *model, const struct lockstep *lockstep,
                                 size_t depth)
{
    struct timeline *timeline = calloc(1, sizeof *timeline + depth * sizeof(struct checkpoint));
    if (!timeline)
        return NULL;
    *timeline = (struct timeline){
        .model = model, .lockstep = lockstep, .next_pause = CORE_SPACING, .depth = depth};
    add_checkpoint(timeline, NULL);
    if (!lockstep)
        return timeline;
    timeline->older = snapshot_create(lockstep);
    timeline->newer = snapshot_create(lockstep);
    if (!timeline->older || !timeline->newer) {
        timeline_destroy(timeline);
        return NULL;
    }
    snapshot_take(timeline->older, lockstep);
    snapshot_take(timeline->newer, lockstep);
    return timeline;
}

void timeline_destroy(struct timeline *timeline)
{
    if (!timeline)
        return;
    for (size_t i = 0; i < timeline->count; i++)
        memory_destroy(timeline->checkpoints[i].memory);
    snapshot_destroy(timeline->older);
    snapshot_destroy(timeline->newer);
    journal_free(&timeline->journal);
    journal_free(&timeline->interrupts);
    free(timeline);
}

static size_t count_pages(const struct memory *memory)
{
    size_t pages = 0;
    for (size_t page = 0; page < howmany((size_t)memory->size, MEMORY_PAGE); page++)
        pages += memory->used[page];
    return pages;
}

static bool memory_is_due(const struct timeline *timeline)
{
    uint64_t age = timeline->model->retired - timeline->checkpoints[timeline->count - 1].retired;
    size_t input = timeline->journal.size - timeline->journal_then;
    return age >= MEMORY_SPACING + timeline->pages * MEMORY_SPACING_A_PAGE ||
           input >= JOURNAL_SIZE + timeline->pages * MEMORY_PAGE;
}

static void copy_memory(struct timeline *timeline)
{
    if (timeline->count == timeline->depth)
        drop_checkpoint(timeline);
    struct memory *memory = memory_clone(timeline->model->memory);
    timeline->lost = !memory;
    add_checkpoint(timeline, memory);
}

/* Memory is copied only when the core is, so the older core is never before the timeline's start.
 */
void timeline_note_pause(struct timeline *timeline)
{
    const struct model *model = timeline->model;
    if (model->retired < timeline->next_pause || timeline->lost)
        return;
    timeline->next_pause = model->retired + CORE_SPACING;
    if (timeline->lockstep) {
        struct snapshot *oldest = timeline->older;
        timeline->older = timeline->newer;
        timeline->newer = oldest;
        snapshot_take(timeline->newer, timeline->lockstep);
        timeline->next_pause += snapshot_size(timeline->newer) * CORE_SPACING_A_BYTE;
    }
    if (!memory_is_due(timeline))
        return;
    timeline->pages = count_pages(model->memory);
    if (memory_is_due(timeline))
        copy_memory(timeline);
}

void timeline_note_input(struct timeline *timeline, uint32_t address, const void *bytes,
                         uint32_t size)
{
    struct journal_entry entry = {timeline->model->retired, address, size};
    timeline->lost = timeline->lost || !journal_add(&timeline->journal, entry, bytes);
}

void timeline_note_interrupt(struct timeline *timeline)
{
    struct journal_entry entry = {.instruction = timeline->model->retired};
    timeline->lost = timeline->lost || !journal_add(&timeline->interrupts, entry, "");
}

uint64_t timeline_start(const struct timeline *timeline)
{
    return timeline->checkpoints[0].retired;
}

const struct checkpoint *timeline_checkpoint(const struct timeline *timeline, uint64_t instruction)
{
    for (size_t i = timeline->count; !timeline->lost && i-- > 0;)
        if (timeline->checkpoints[i].retired <= instruction)
            return &timeline->checkpoints[i];
    return NULL;
}

const struct snapshot *timeline_core(const struct timeline *timeline)
{
    return timeline->older;
}

const struct journal *timeline_journal(const struct timeline *timeline)
{
    return &timeline->journal;
}

const struct journal *timeline_interrupts(const struct timeline *timeline)
{
    return &timeline->interrupts;
}
