/* What the parts of a check share. */
#ifndef SZ32_CHECK_PARTS_H
#define SZ32_CHECK_PARTS_H

#include "check/check.h"

enum {
    CHECK_OUTPUT_LIMIT = 64 << 20
};

struct check_path {
    char text[PATH_MAX + 32];
};

/* check.c. A build has the files "messages" (of its compiler), "output" and "report". */
struct check_path check_file(const struct check *check, size_t build, const char *kind);
struct check_path check_input(const struct check *check);
bool check_digest(const char *path, struct result *result, struct error *error);

/* native.c and level.c. Each makes and runs one build, in a process that does nothing after. */
bool check_on_host(const struct check *check, size_t index, struct build *build,
                   struct error *error);
bool check_on_sz32(const struct check *check, size_t index, struct build *build,
                   struct error *error);

/* native.c. Runs the host's compiler with the user's flags and then ours, which end with null. */
bool check_run_gcc(const struct check *check, const char *const *flags, const char *log,
                   bool *succeeded, struct error *error);
/* Says which package is missing, if the host can build no 32-bit program at all. */
bool check_has_multilib(const struct check *check, struct error *error);

/* confine.c. From now on this process can change no file outside the check's folder. With `native`
 * it can change none there either, and read only those, the granted folders and the libraries. */
bool check_confine(const struct check *check, bool native, struct error *error);

/* order.c. Finds a line of the sources that could show the byte order; `place` is empty if there is
 * none. */
bool check_find_byte_order(const struct check *check, char *place, size_t size,
                           struct error *error);

/* judge.c. Sets the finding and the culprit. */
bool check_judge(struct check *check, struct error *error);

/* Whether the verdict could be anything but agreement, going by the builds so far. */
bool check_has_difference(const struct check *check);

#endif
