/* What the host has written to a program's memory. That is all that a host call does to the
 * machine, so with it a stretch of the run can be played again, and no call is made twice. */
#ifndef SZ32_MACHINE_JOURNAL_H
#define SZ32_MACHINE_JOURNAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zero is empty. */
struct journal {
    uint8_t *bytes;
    size_t size, room;
    size_t forgotten; /* bytes, which cursors still count */
};

struct journal_entry {
    uint64_t instruction; /* how many had retired before the store that made the call */
    uint32_t address, size;
};

/* Entries come in the order of their instructions. False if there is no memory. */
bool journal_add(struct journal *journal, struct journal_entry entry, const void *bytes);

/* Moves a reader's cursor, which starts at 0 and only goes forward, to the first entry of this
 * instruction or a later one. False if there is none. */
bool journal_seek(const struct journal *journal, size_t *cursor, uint64_t instruction,
                  struct journal_entry *entry);

/* Gives the bytes of the next entry of an instruction, or null after its last. */
const uint8_t *journal_next(const struct journal *journal, size_t *cursor, uint64_t instruction,
                            struct journal_entry *entry);

/* Drops the entries of earlier instructions. */
void journal_forget_before(struct journal *journal, uint64_t instruction);

/* Drops those of this instruction and later ones, which spoils the cursors past them. */
void journal_forget_from(struct journal *journal, uint64_t instruction);

/* The cursor past the last entry. */
size_t journal_end(const struct journal *journal);

void journal_free(struct journal *journal);

#endif
