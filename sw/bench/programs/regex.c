/* libiberty's regex: compiles some patterns and finds all their matches in a log. */
#include "bench.h"

#include <sys/types.h>
#include <xregex.h>

enum {
    SIZE = 1200,
    GROUPS = 3
};

static uint32_t mix_matches(uint32_t checksum, const char *pattern, const char *text)
{
    regex_t compiled;
    require(regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE) == 0);

    regmatch_t groups[GROUPS];
    for (int flags = 0; regexec(&compiled, text, GROUPS, groups, flags) == 0; flags = REG_NOTBOL) {
        for (int i = 0; i < GROUPS; i++)
            checksum = mix(mix(checksum, (uint32_t)groups[i].rm_so), (uint32_t)groups[i].rm_eo);
        text += groups[0].rm_eo;
    }
    regfree(&compiled);
    return checksum;
}

uint32_t benchmark(uint32_t seed)
{
    static const char *const patterns[] = {
        "(sensor|motor|battery) [a-z]+",
        "-?([0-9]+)\\.([0-9]*)",
        "^.*(failed|timeout).*error$",
        "([a-z]+ed) ([a-z]+ ){1,3}",
    };
    static char text[SIZE];
    make_text(text, SIZE, seed);

    uint32_t checksum = 0;
    for (size_t i = 0; i < LENGTH(patterns); i++)
        checksum = mix_matches(checksum, patterns[i], text);
    return checksum;
}
