#include "overlay/breaks.h"

#include <wchar.h>

static bool is_among(uint32_t character, const wchar_t *set)
{
	return wcschr(set, (wchar_t)character) != NULL;
}

/* Of the scripts that put no spaces between words. Korean does. */
static bool is_unspaced(uint32_t code)
{
	return (code >= 0x2e80 && code < 0x3130) || (code >= 0x3190 && code < 0xa4d0) ||
	       (code >= 0xf900 && code < 0xfb00) || (code >= 0xff00 && code < 0xffa0) ||
	       (code >= 0x20000 && code < 0x40000);
}

bool may_break_between(uint32_t before, uint32_t after)
{
	static const wchar_t gaps[] = L" \u200b\u3000", dashes[] = L"-\u2010\u2013\u2014\u0f0b";
	static const wchar_t openers[] = L"([{“‘「『（〈《【〔［｛";
	static const wchar_t closers[] = L")]}.,;:!?%”’…、。，．・：；！？」』）〉》】〕］｝ー々"
					 L"ぁぃぅぇぉっゃゅょァィゥェォッャュョ";

	if (is_among(after, gaps) || is_among(after, closers) || is_among(before, openers))
		return false;
	if (is_among(before, dashes))
		return after < '0' || after > '9';
	return is_among(before, gaps) || is_unspaced(before) || is_unspaced(after);
}
