/* Counts lines, words and bytes. A program sees only the folders that you grant:
 *
 *     sz32 run --dir . sw/examples/count.c -- README.md Makefile
 *     ls | sz32 run sw/examples/count.c
 */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>

static bool count(FILE *file, const char *name)
{
    long lines = 0;
    long words = 0;
    long bytes = 0;
    for (int byte, last = ' '; (byte = getc(file)) != EOF; last = byte) {
        lines += byte == '\n';
        words += isspace(last) && !isspace(byte);
        bytes++;
    }
    if (ferror(file))
        return false;
    printf("%7ld %7ld %7ld %s\n", lines, words, bytes, name);
    return true;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return !count(stdin, "-");

    int status = 0;
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "r");
        if (!file || !count(file, argv[i])) {
            perror(argv[i]);
            status = 1;
        }
        if (file)
            fclose(file);
    }
    return status;
}
