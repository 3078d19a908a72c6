/* Keeps the entries end to end in one buffer, each followed by its bytes. */
#include "machine/journal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

bool journal_add(struct journal *journal, struct journal_entry entry, const void *bytes)
{
    size_t size = journal->size + sizeof entry + entry.size;
    if (size > journal->room) {
        uint8_t *grown = realloc(journal->bytes, 2 * size);
        if (!grown)
            return false;
        journal->bytes = grown;
        journal->room = 2 * size;
    }
    memcpy(mempcpy(journal->bytes + journal->size, &entry, sizeof entry), bytes, entry.size);
    journal->size = size;
    return true;
}

bool journal_seek(const struct journal *journal, size_t *cursor, uint64_t instruction,
                  struct journal_entry *entry)
{
    *cursor = MAX(*cursor, journal->forgotten);
    for (; *cursor < journal_end(journal); *cursor += sizeof *entry + entry->size) {
        memcpy(entry, journal->bytes + (*cursor - journal->forgotten), sizeof *entry);
        if (entry->instruction >= instruction)
            return true;
    }
    return false;
}

const uint8_t *journal_next(const struct journal *journal, size_t *cursor, uint64_t instruction,
                            struct journal_entry *entry)
{
    if (!journal_seek(journal, cursor, instruction, entry) || entry->instruction != instruction)
        return NULL;
    const uint8_t *bytes = journal->bytes + (*cursor - journal->forgotten) + sizeof *entry;
    *cursor += sizeof *entry + entry->size;
    return bytes;
}

static size_t size_before(const struct journal *journal, uint64_t instruction)
{
    size_t cursor = 0;
    struct journal_entry entry;
    journal_seek(journal, &cursor, instruction, &entry);
    return cursor - journal->forgotten;
}

void journal_forget_before(struct journal *journal, uint64_t instruction)
{
    size_t dropped = size_before(journal, instruction);
    journal->size -= dropped;
    journal->forgotten += dropped;
    if (dropped > 0)
        memmove(journal->bytes, journal->bytes + dropped, journal->size);
}

void journal_forget_from(struct journal *journal, uint64_t instruction)
{
    journal->size = size_before(journal, instruction);
}

size_t journal_end(const struct journal *journal)
{
    return journal->forgotten + journal->size;
}

void journal_free(struct journal *journal)
{
    free(journal->bytes);
    *journal = (struct journal){0};
}
