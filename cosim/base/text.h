/* Prints text that comes from users' files, so that it cannot steer the terminal. */
#ifndef SZ32_BASE_TEXT_H
#define SZ32_BASE_TEXT_H

#include <stdio.h>

/* Newlines, tabs and printable UTF-8 pass; any other byte comes out as \xNN. */
void text_write(FILE *stream, const char *text, size_t length);

/* fprintf through text_write. */
void text_printf(FILE *stream, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
