/* Shows where the members of `struct record` lie. */
#include <stddef.h>
#include <stdio.h>

#include "../record.h"

enum {
    SMALLEST = 24
};

#define MEMBER(name) (((struct record *)NULL)->name)

/* Gives 1 if the member no longer has its type. */
#define SHOW(name, type)                                                                           \
    show(#name, offsetof(struct record, name), sizeof(type),                                       \
         __builtin_types_compatible_p(__typeof__(MEMBER(name)), type))

static int show(const char *name, size_t offset, size_t size, bool kept)
{
    printf("%-6s bytes %2zu to %2zu%s\n", name, offset, offset + size - 1,
           kept ? "" : ", but its type was changed");
    return !kept;
}

int main(void)
{
    int changed = SHOW(kind, char);
    changed += SHOW(stamp, uint64_t);
    changed += SHOW(port, uint16_t);
    changed += SHOW(name, const char *);
    changed += SHOW(valid, bool);
    changed += SHOW(count, int32_t);
    changed += SHOW(level, uint8_t);
    changed += SHOW(change, int16_t);
    printf("size: expected %d, got %zu\n", SMALLEST, sizeof(struct record));
    return changed > 0 || sizeof(struct record) != SMALLEST;
}
