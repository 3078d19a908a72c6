/* What a machine keeps so that it can go back: see machine_open_past.
 *
 * Memory is large, and the model is quick to run from an old copy of it, so it is copied seldom. A
 * core is small and slow, so it is copied often. Journals fill in the host calls and the
 * interrupts between. */
#ifndef SZ32_MACHINE_TIMELINE_H
#define SZ32_MACHINE_TIMELINE_H

#include "lockstep/snapshot.h"
#include "machine/journal.h"
#include "model/model.h"

/* The model, before an instruction. */
struct checkpoint {
    uint64_t retired;
    uint32_t r[ISA_REGISTERS];
    uint32_t pc, flags;
    bool enabled;
    struct memory *memory; /* null at the start, where it is the program as it was loaded */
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

/* The host has written these bytes for the model's current instruction. */
void timeline_note_input(struct timeline *timeline, uint32_t address, const void *bytes,
                         uint32_t size);

/* The model is about to take an interrupt. */
void timeline_note_interrupt(struct timeline *timeline);

/* The earliest instruction, counted from 0, that can be gone back to. */
uint64_t timeline_start(const struct timeline *timeline);

/* The latest checkpoint that is not after that instruction. Null if it is too long ago, or if the
 * host's memory ran out and the past is lost. */
const struct checkpoint *timeline_checkpoint(const struct timeline *timeline, uint64_t instruction);

/* The core, some tens of thousands of instructions ago or at its start. Null if there is none. */
const struct snapshot *timeline_core(const struct timeline *timeline);

const struct journal *timeline_journal(const struct timeline *timeline);

/* An empty entry for each interrupt. */
const struct journal *timeline_interrupts(const struct timeline *timeline);

#endif
