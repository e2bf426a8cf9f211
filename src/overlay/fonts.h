/* The system's fonts, opened as they are needed and kept for good. One thread at a time. */
#pragma once

#include <stdint.h>

#include <ft2build.h>
#include FT_FREETYPE_H

#include "base/array.h"
#include "base/error.h"

/* Hinted only up and down, so that widths are those that the shaper measures. */
#define FONT_LOAD_FLAGS (FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT)

/* A font, and all the others in order of likeness to it. */
struct font_list;

struct characters {
	uint32_t *items;
	size_t count, capacity;
};

/* `family` may be NULL. Its faces have this size until the next call. NULL on failure. */
struct font_list *fonts_find(const char *family, bool bold, double size, struct error *error);
/* The first face that has the character. `before`, if not NULL, is preferred to a later one. */
FT_Face fonts_choose(struct font_list *list, uint32_t character, FT_Face before, bool is_mark);
/* The glyph's coverage, `fraction` 64ths of a pixel to the right. NULL if it has none. */
FT_GlyphSlot fonts_draw(FT_Face face, unsigned glyph, int fraction);
/* After fonts_find(). A bad byte becomes U+FFFD. */
struct characters fonts_decode(const char *text, size_t length);
