/* From the results of the builds to a verdict. The first line of a reason is the same for every
 * program with that kind of fault, so that shrinking can keep to the kind. */
#include "check/parts.h"

/* Goes by what one build found alone. */
static bool adopt(struct check *check, enum verdict verdict)
{
    for (size_t i = 0; i < check->count; i++) {
        if (check->builds[i].finding.verdict == verdict) {
            check->finding = check->builds[i].finding;
            check->culprit = i;
            return true;
        }
    }
    return false;
}

/* The first of these builds that was run and differs from `like`; or 0. */
static size_t find_unlike(const struct check *check, size_t like, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        const struct result *result = &check->builds[i].result;
        if (result->kind != RESULT_NOT_RUN && !check_same(result, &check->builds[like].result))
            return i;
    }
    return 0;
}

static size_t find_kind(const struct check *check, enum result_kind kind, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        if (check->builds[i].result.kind == kind)
            return i;
    return 0;
}

bool check_has_difference(const struct check *check)
{
    for (size_t i = 0; i < check->count; i++)
        if (check->builds[i].finding.verdict != VERDICT_AGREE)
            return true;
    return check->builds[BUILD_HOST].result.kind != RESULT_EXIT ||
           find_unlike(check, BUILD_HOST, BUILD_FIRST_LEVEL, check->count) != 0;
}

/* Where two cores differ from the model, the host has the casting vote. */
static bool judge_tie(struct check *check)
{
    if (!adopt(check, VERDICT_RTL_OR_MODEL))
        return false;
    const struct result *host = &check->builds[BUILD_HOST].result;
    if (host->kind == RESULT_EXIT && !check_same(host, &check->builds[check->culprit].result) &&
        check->builds[BUILD_HOST_SANITIZED].finding.verdict == VERDICT_AGREE)
        finding_set(&check->finding, VERDICT_MODEL,
                    "RTL against model, and %s and the host both differ from the model too.\n"
                    "So the fault is most likely in the model.",
                    check->options->target.witness_name);
    return true;
}

static bool judge_host(struct check *check)
{
    check->culprit = find_unlike(check, BUILD_HOST, BUILD_HOST + 1, BUILD_FIRST_LEVEL);
    if (check->builds[check->culprit].result.kind == RESULT_LIMIT)
        finding_set(&check->finding, VERDICT_LIMIT,
                    "It does not end on the host in time, or prints over %d MiB.\n"
                    "--host-time gives it longer.",
                    CHECK_OUTPUT_LIMIT >> 20);
    else if (check->culprit != 0)
        finding_set(&check->finding, VERDICT_UNDEFINED,
                    "The host's own builds differ from each other.\n"
                    "So the program most likely reads what it never set or breaks the aliasing\n"
                    "rules; or it prints an address or the time.");
    return check->finding.verdict != VERDICT_AGREE;
}

static bool judge_limit(struct check *check)
{
    check->culprit = find_kind(check, RESULT_LIMIT, BUILD_FIRST_LEVEL, check->count);
    if (check->culprit == 0 || check->options->portable)
        return false;
    finding_set(
        &check->finding, VERDICT_LIMIT,
        "It ends on the host, but on sz32 it runs too long, outgrows its stack, or prints %d MiB.\n"
        "--max-instructions and --stack give it more. If other levels need far less,\n"
        "suspect the compiler.",
        CHECK_OUTPUT_LIMIT >> 20);
    return true;
}

static void judge_agreement(struct check *check)
{
    const struct result *result = &check->builds[BUILD_HOST].result;
    check->culprit = BUILD_FIRST_LEVEL;
    if (result->kind == RESULT_FAULT)
        finding_set(&check->finding, VERDICT_FAULT, "The program faults or aborts everywhere.");
    else
        finding_set(&check->finding, VERDICT_AGREE,
                    "Every run prints the same, and exits with status %u.", result->status);
}

/* All levels agree with each other, and not with the host. */
static bool judge_machine(struct check *check, struct error *error)
{
    char place[256] = "";
    if (!check->options->portable && !check_find_byte_order(check, place, sizeof place, error))
        return false;
    if (place[0] != '\0')
        finding_set(&check->finding, VERDICT_BYTE_ORDER,
                    "Every level gives the same result, and only the host differs.\n"
                    "This may be only byte order: sz32 is big-endian, the host is not, and the\n"
                    "program can look at the bytes of a value, first at %s.",
                    place);
    else
        finding_set(&check->finding, VERDICT_COMPILER,
                    "Every level gives the same result, and only the host differs.\n"
                    "The fault is in the compiler or its libraries%s",
                    check->options->portable
                        ? "."
                        : ", unless the program needs a\nlarger --memory, or relies on what C "
                          "leaves open, such as the order of evaluation.");
    return true;
}

bool check_judge(struct check *check, struct error *error)
{
    /* A mismatch is a fault whatever the program does, and so is a crash of the compiler. */
    if (adopt(check, VERDICT_RTL) || adopt(check, VERDICT_MODEL) || judge_tie(check) ||
        adopt(check, VERDICT_COMPILER) || adopt(check, VERDICT_UNDEFINED) ||
        adopt(check, VERDICT_CLOCK) || judge_host(check) || judge_limit(check))
        return true;
    check->culprit = find_unlike(check, BUILD_HOST, BUILD_FIRST_LEVEL, check->count);
    if (check->culprit == 0)
        judge_agreement(check);
    else if (find_unlike(check, BUILD_FIRST_LEVEL, BUILD_FIRST_LEVEL, check->count) == 0)
        return judge_machine(check, error);
    else if (check->builds[check->culprit].result.kind == RESULT_NOT_BUILT)
        finding_set(&check->finding, VERDICT_COMPILER, "The program builds at some levels only.");
    else
        finding_set(&check->finding, VERDICT_COMPILER,
                    "The result depends on the optimisation level.\n"
                    "The host shows no undefined behaviour, so the fault is in the compiler%s",
                    check->options->portable ? "."
                                             : ",\nunless the program needs a larger --memory.");
    return true;
}
