/* Reports a failed assert. newlib's own would bring a second printf into every program. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

void __assert_func(const char *file, int line, const char *function, const char *condition)
{
    char digits[sizeof "4294967295"];
    const char *const parts[] = {
        file,
        ":",
        __utoa(line, digits, 10),
        ": ",
        function ? function : "",
        function ? ": " : "",
        "assertion failed: ",
        condition,
        "\n",
    };
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        fputs(parts[i], stderr);
    abort();
}
