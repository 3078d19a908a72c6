/* towctrans converts to Unicode and back through these, which newlib has only when it is built for
 * multibyte locales. In the "C" locale there is nothing to convert. */
#include <locale.h>
#include <wchar.h>

wint_t _jp2uc_l(wint_t character, struct __locale_t *locale);
wint_t _uc2jp_l(wint_t character, struct __locale_t *locale);

wint_t _jp2uc_l(wint_t character, struct __locale_t *locale)
{
    (void)locale;
    return character;
}

wint_t _uc2jp_l(wint_t character, struct __locale_t *locale) __attribute__((alias("_jp2uc_l")));
