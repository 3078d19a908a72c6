/* Spaces the copies by their size, so that they take a fixed, small share of the time. */
#include "machine/timeline.h"

#include <math.h>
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
    /* Checkpoints of a whole run. */
    WHOLE_LEAST = 4,
    WHOLE_MOST = 64,
    PAGE_COST = MEMORY_PAGE + MEMORY_PAGE / 4,
};

struct timeline {
    const struct model *model;
    const struct lockstep *lockstep;
    struct snapshot *older, *newer;
    uint64_t next_pause; /* the first instruction at which anything is due */
    struct journal journal, events;
    size_t pages; /* in use, when they were last counted */
    bool whole;
    bool lost;

    size_t depth, count;
    struct checkpoint checkpoints[]; /* oldest first */
};

static struct cursors journal_ends(const struct timeline *timeline)
{
    return (struct cursors){journal_end(&timeline->journal), journal_end(&timeline->events)};
}

static uint64_t time_of(const struct timeline *timeline, size_t index)
{
    return timeline->checkpoints[index].state.retired;
}

static void insert_checkpoint(struct timeline *timeline, struct checkpoint checkpoint)
{
    size_t index = timeline->count++;
    for (; index > 0 && time_of(timeline, index - 1) > checkpoint.state.retired; index--)
        timeline->checkpoints[index] = timeline->checkpoints[index - 1];
    timeline->checkpoints[index] = checkpoint;
}

static void drop_checkpoint(struct timeline *timeline, size_t index)
{
    struct checkpoint *dropped = &timeline->checkpoints[index];
    memory_destroy(dropped->memory);
    memmove(dropped, dropped + 1, (--timeline->count - index) * sizeof *dropped);
    journal_forget_before(&timeline->journal, timeline_start(timeline));
    journal_forget_before(&timeline->events, timeline_start(timeline));
}

/* Of all but the first and last, the one that leaves the smallest gap for its distance. */
static size_t least_missed(const struct timeline *timeline, uint64_t focus)
{
    size_t chosen = 1;
    double least = INFINITY;
    for (size_t i = 1; i + 1 < timeline->count; i++) {
        double gap = (double)(time_of(timeline, i + 1) - time_of(timeline, i - 1));
        uint64_t distance = MAX(time_of(timeline, i), focus) - MIN(time_of(timeline, i), focus);
        if (gap / ((double)distance + 1) < least) {
            least = gap / ((double)distance + 1);
            chosen = i;
        }
    }
    return chosen;
}

static bool is_full(const struct timeline *timeline, size_t more_pages)
{
    size_t pages = more_pages;
    for (size_t i = 0; i < timeline->count; i++)
        pages += timeline->checkpoints[i].pages;
    return timeline->count == timeline->depth ||
           (timeline->whole && timeline->count >= WHOLE_LEAST && pages * PAGE_COST > TIMELINE_ROOM);
}

void timeline_add(struct timeline *timeline, const struct model *model, struct cursors cursors)
{
    size_t pages = memory_pages_used(model->memory);
    while (is_full(timeline, pages))
        drop_checkpoint(timeline, timeline->whole ? least_missed(timeline, model->retired) : 0);
    struct memory *memory = memory_clone(model->memory);
    timeline->lost = timeline->lost || !memory;
    insert_checkpoint(timeline, (struct checkpoint){model_state(model), cursors, memory, pages});
}

struct timeline *timeline_create(const struct model *model, const struct lockstep *lockstep,
                                 size_t depth)
{
    bool whole = depth == TIMELINE_WHOLE;
    depth = whole ? WHOLE_MOST : depth;
    struct timeline *timeline = calloc(1, sizeof *timeline + depth * sizeof(struct checkpoint));
    if (!timeline)
        return NULL;
    *timeline = (struct timeline){.model = model,
                                  .lockstep = lockstep,
                                  .next_pause = CORE_SPACING,
                                  .whole = whole,
                                  .depth = depth};
    if (whole)
        timeline_add(timeline, model, (struct cursors){0});
    else
        insert_checkpoint(timeline, (struct checkpoint){.state = model_state(model)});
    if (lockstep) {
        timeline->older = snapshot_create(lockstep);
        timeline->newer = snapshot_create(lockstep);
    }
    if (timeline->lost || (lockstep && (!timeline->older || !timeline->newer))) {
        timeline_destroy(timeline);
        return NULL;
    }
    if (lockstep)
        timeline_note_reload(timeline);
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
    journal_free(&timeline->events);
    free(timeline);
}

static bool memory_is_due(const struct timeline *timeline)
{
    const struct checkpoint *last = &timeline->checkpoints[timeline->count - 1];
    struct cursors now = journal_ends(timeline);
    uint64_t age = timeline->model->retired - last->state.retired;
    size_t input = now.inputs - last->cursors.inputs + now.events - last->cursors.events;
    return age >= MEMORY_SPACING + timeline->pages * MEMORY_SPACING_A_PAGE ||
           input >= JOURNAL_SIZE + timeline->pages * MEMORY_PAGE;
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
    timeline->pages = memory_pages_used(model->memory);
    if (!memory_is_due(timeline))
        return;
    while (timeline->count > 1 && timeline->journal.size + timeline->events.size > TIMELINE_ROOM)
        drop_checkpoint(timeline, 0);
    timeline_add(timeline, model, journal_ends(timeline));
}

void timeline_note_input(struct timeline *timeline, uint32_t address, const void *bytes,
                         uint32_t size)
{
    struct journal_entry entry = {timeline->model->retired, address, size};
    timeline->lost = timeline->lost || !journal_add(&timeline->journal, entry, bytes);
}

void timeline_note_event(struct timeline *timeline, uint32_t address, const void *bytes,
                         uint32_t size)
{
    struct journal_entry entry = {timeline->model->retired, address, size};
    timeline->lost = timeline->lost || !journal_add(&timeline->events, entry, bytes);
}

void timeline_note_reload(struct timeline *timeline)
{
    snapshot_take(timeline->older, timeline->lockstep);
    snapshot_take(timeline->newer, timeline->lockstep);
}

void timeline_note_rewind(struct timeline *timeline)
{
    const uint64_t now = timeline->model->retired;
    while (time_of(timeline, timeline->count - 1) > now)
        drop_checkpoint(timeline, timeline->count - 1);
    journal_forget_from(&timeline->journal, now);
    journal_forget_from(&timeline->events, now + 1);
    timeline->next_pause = now + CORE_SPACING;
}

uint64_t timeline_start(const struct timeline *timeline)
{
    return time_of(timeline, 0);
}

const struct checkpoint *timeline_checkpoint(const struct timeline *timeline, uint64_t instruction)
{
    for (size_t i = timeline->count; !timeline->lost && i-- > 0;)
        if (time_of(timeline, i) <= instruction)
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

const struct journal *timeline_events(const struct timeline *timeline)
{
    return &timeline->events;
}
