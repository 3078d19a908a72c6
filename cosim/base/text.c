/* Escapes control characters. */
#include "base/text.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

/* The length of the harmless character that the text starts with, or 0. */
static size_t printable_length(const uint8_t *text, size_t available)
{
    uint8_t first = text[0];
    if (first < 0x80)
        return (first >= ' ' && first != 0x7f) || first == '\n' || first == '\t';
    size_t length = (size_t)__builtin_clz(~((uint32_t)first << 24));
    if (length < 2 || length > 4 || length > available)
        return 0;
    uint32_t code = first & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    /* Below these lie overlong forms and, for two bytes, the second block of controls. */
    static const uint32_t least[] = {0xa0, 0x800, 0x10000};
    return code >= least[length - 2] && code <= 0x10ffff ? length : 0;
}

void text_write(FILE *stream, const char *text, size_t length)
{
    const uint8_t *bytes = (const uint8_t *)text;
    size_t start = 0;
    for (size_t at = 0; at < length;) {
        size_t step = printable_length(bytes + at, length - at);
        if (step == 0) {
            fwrite(bytes + start, 1, at - start, stream);
            fprintf(stream, "\\x%02x", bytes[at]);
            start = ++at;
        }
        at += step;
    }
    fwrite(bytes + start, 1, length - start, stream);
}

void text_printf(FILE *stream, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        return;
    text_write(stream, text, (size_t)length);
    free(text);
}
