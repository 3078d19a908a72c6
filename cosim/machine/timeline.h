/* What a machine keeps so that it can go back: see machine_open_past.
 *
 * Memory is large, and the model is quick to run from an old copy of it, so it is copied seldom. A
 * core is small and slow, so it is copied often. Journals fill in what came from outside between.
 */
#ifndef SZ32_MACHINE_TIMELINE_H
#define SZ32_MACHINE_TIMELINE_H

#include "lockstep/snapshot.h"
#include "machine/journal.h"
#include "model/model.h"

/* As a depth: keeps the start too, and checkpoints that thin out with their distance from the last
 * one made. They take up to TIMELINE_ROOM bytes, or four copies of memory. So may the journals,
 * and beyond that the start moves on. */
#define TIMELINE_WHOLE SIZE_MAX

enum {
    TIMELINE_ROOM = 256 << 20
};

/* The address of an event that holds a struct model_state. */
#define TIMELINE_STATE UINT32_MAX

/* How far a reader has got in the two journals. */
struct cursors {
    size_t inputs, events;
};

struct checkpoint {
    struct model_state state;
    struct cursors cursors;
    struct memory *memory; /* null for the program as it was loaded; not so with TIMELINE_WHOLE */
    size_t pages;
};

struct timeline;

/* Starts at a model that has not run, with its core or with null, and keeps the last `depth`
 * checkpoints: at least 2. Null, with errno set, on failure. */
struct timeline *timeline_create(const struct model *model, const struct lockstep *lockstep,
                                 size_t depth);

/* Takes null. */
void timeline_destroy(struct timeline *timeline);

/* The run is paused: takes whatever copies are due. */
void timeline_note_pause(struct timeline *timeline);

/* The host has written these bytes for the model's current instruction, or a device given them. */
void timeline_note_input(struct timeline *timeline, uint32_t address, const void *bytes,
                         uint32_t size);

/* Before its next instruction the model takes an interrupt, if `size` is 0; or else its memory, or
 * its TIMELINE_STATE, has been changed. */
void timeline_note_event(struct timeline *timeline, uint32_t address, const void *bytes,
                         uint32_t size);

/* The core has been reloaded, so its older copies are of no use. */
void timeline_note_reload(struct timeline *timeline);

/* The model has been taken back: forgets what came after. */
void timeline_note_rewind(struct timeline *timeline);

/* With TIMELINE_WHOLE: adds a checkpoint of a model that is playing the past again. */
void timeline_add(struct timeline *timeline, const struct model *model, struct cursors cursors);

/* The earliest instruction, counted from 0, that can be gone back to. */
uint64_t timeline_start(const struct timeline *timeline);

/* The latest checkpoint that is not after that instruction. Null if it is too long ago, or if the
 * host's memory ran out and the past is lost. */
const struct checkpoint *timeline_checkpoint(const struct timeline *timeline, uint64_t instruction);

/* The core, some tens of thousands of instructions ago or at its start. Null if there is none. */
const struct snapshot *timeline_core(const struct timeline *timeline);

/* Of the inputs, and of the events. */
const struct journal *timeline_journal(const struct timeline *timeline);
const struct journal *timeline_events(const struct timeline *timeline);

#endif
