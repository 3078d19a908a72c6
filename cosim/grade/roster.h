/* The students of a class, from the entries of its folder. */
#ifndef SZ32_GRADE_ROSTER_H
#define SZ32_GRADE_ROSTER_H

#include "grade/sheet.h"

struct student {
    const char *name;    /* a folder's name, or a file's without its ending */
    struct names places; /* all the entries with that name */
    struct score score;
};

struct roster {
    struct student *students; /* in the order of their names */
    size_t count;
    struct store *store;
};

/* `others` are folders that are no students even if they lie there; a null is passed over. The
 * caller frees the store, even on failure. */
bool roster_read(struct roster *roster, const char *folder, const char *const *others,
                 size_t other_count, struct error *error);

#endif
