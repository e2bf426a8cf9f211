#include "base/clean.h"

#include <locale.h>
#include <pthread.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "base/alloc.h"

#define LAST_CODE_POINT 0x10FFFF

/* Kept, since loading it opens files, and a model may have thousands of names. */
static locale_t utf8;

static void load_locale(void)
{
	utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

char *clean_text(const char *text, bool keep_controls)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, load_locale);

	locale_t before = uselocale(utf8);
	char *copy = alloc_string(text);
	const char *end = copy + strlen(copy);

	for (char *at = copy; at < end;) {
		wchar_t code = 0;
		size_t left = (size_t)(end - at);
		size_t length = mbrtowc(&code, at, left, &(mbstate_t){ 0 });
		bool is_control = iswcntrl((wint_t)code) || code == 0xFFFE || code == 0xFFFF;

		if (length > left || code > LAST_CODE_POINT || (is_control && !keep_controls))
			*at++ = '?';
		else
			at += length;
	}
	uselocale(before);
	return copy;
}
