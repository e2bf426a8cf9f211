#include "overlay/fonts.h"

#include <fontconfig/fontconfig.h>
#include FT_OUTLINE_H

#include "base/library.h"
#include "base/map.h"

/* Fontconfig keeps some pointers as offsets, which a leak checker takes for lost. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define KEPT_FOR_GOOD(work) (__lsan_disable(), (work), __lsan_enable())
#else
#define KEPT_FOR_GOOD(work) (work)
#endif

#define REPLACEMENT_CHARACTER 0xfffd
#define LAST_CHARACTER 0x10ffff

/* clang-format off */
#define FREETYPE_FUNCTIONS(X) \
	X(FT_Init_FreeType) X(FT_New_Face) X(FT_Set_Char_Size) X(FT_Get_Char_Index) \
	X(FT_Load_Glyph) X(FT_Outline_Translate) X(FT_Render_Glyph)
#define FONTCONFIG_FUNCTIONS(X) \
	X(FcPatternCreate) X(FcPatternDestroy) X(FcPatternAddString) X(FcPatternAddInteger) \
	X(FcPatternGetString) X(FcPatternGetInteger) X(FcPatternGetBool) X(FcPatternGetCharSet) \
	X(FcConfigSubstitute) X(FcDefaultSubstitute) X(FcFontSort) \
	X(FcCharSetHasChar) X(FcUtf8ToUcs4)
/* clang-format on */
LIBRARY(freetype, FREETYPE_FUNCTIONS, SONAME_FREETYPE, "libfreetype6");
LIBRARY(fontconfig, FONTCONFIG_FUNCTIONS, SONAME_FONTCONFIG, "libfontconfig1");

struct font {
	FcChar8 *file;
	int index;
	FcCharSet *characters;
	FT_Face face;
	FT_F26Dot6 size;
	bool is_broken;
};

struct font_list {
	FcFontSet *set; /* Owns what the fonts point to. */
	ARRAY(struct font) fonts;
	FT_F26Dot6 size;
};

static FT_Library engine;
static struct map lists;

static FcFontSet *sort_fonts(const char *family, bool bold)
{
	/* Noto's scripts are drawn to match each other. */
	const char *const families[] = { family, "Noto Sans", "sans-serif" };
	FcPattern *pattern = fontconfig.FcPatternCreate();
	FcResult result;

	for (size_t i = family ? 0 : 1; i < ARRAY_LENGTH(families); i++)
		fontconfig.FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)families[i]);
	fontconfig.FcPatternAddInteger(pattern, FC_WEIGHT,
				       bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
	fontconfig.FcConfigSubstitute(NULL, pattern, FcMatchPattern);
	fontconfig.FcDefaultSubstitute(pattern);

	FcFontSet *set = fontconfig.FcFontSort(NULL, pattern, FcTrue, NULL, &result);

	fontconfig.FcPatternDestroy(pattern);
	return set;
}

static void add_font(struct font_list *list, FcPattern *pattern)
{
	struct font font = { 0 };
	FcBool has_outlines = FcFalse, has_color = FcFalse;

	fontconfig.FcPatternGetString(pattern, FC_FILE, 0, &font.file);
	fontconfig.FcPatternGetInteger(pattern, FC_INDEX, 0, &font.index);
	fontconfig.FcPatternGetCharSet(pattern, FC_CHARSET, 0, &font.characters);
	fontconfig.FcPatternGetBool(pattern, FC_OUTLINE, 0, &has_outlines);
	fontconfig.FcPatternGetBool(pattern, FC_COLOR, 0, &has_color);
	if (font.file && font.characters && has_outlines && !has_color)
		ARRAY_PUSH(&list->fonts, font);
}

/* NULL if the file cannot be used. */
static FT_Face open_face(const struct font_list *list, struct font *font)
{
	if (!font->face && !font->is_broken)
		font->is_broken = freetype.FT_New_Face(engine, (const char *)font->file,
						       font->index, &font->face) != 0;
	if (font->is_broken)
		return NULL;
	if (font->size != list->size)
		freetype.FT_Set_Char_Size(font->face, 0, list->size, 0, 0);
	font->size = list->size;
	return font->face;
}

static FT_Face first_face(const struct font_list *list)
{
	ARRAY_FOR_EACH (font, &list->fonts) {
		if (open_face(list, font))
			return font->face;
	}
	return NULL;
}

struct font_list *fonts_find(const char *family, bool bold, double size, struct error *error)
{
	uint64_t key = hash_mix(family ? hash_bytes(family, strlen(family)) : 0, bold);
	struct font_list *list = map_get(&lists, key);

	if (!library_load(&freetype_library, error) || !library_load(&fontconfig_library, error))
		return NULL;
	if (!engine && freetype.FT_Init_FreeType(&engine) != 0) {
		error_set(error, "cannot start FreeType");
		return NULL;
	}
	if (!list) {
		list = alloc_zeroed(1, sizeof(*list));
		KEPT_FOR_GOOD(list->set = sort_fonts(family, bold));
		for (int i = 0; list->set && i < list->set->nfont; i++)
			add_font(list, list->set->fonts[i]);
		map_put(&lists, key, list);
	}
	list->size = (FT_F26Dot6)(MAX(size, 1) * 64);
	if (first_face(list))
		return list;
	error_set(error, "cannot draw text: no font is installed");
	error_set_remedy(error, "install fonts-noto-core or fonts-dejavu-core");
	return NULL;
}

FT_Face fonts_choose(struct font_list *list, uint32_t character, FT_Face before, bool is_mark)
{
	FT_Face first = first_face(list);

	if (before && (is_mark || !freetype.FT_Get_Char_Index(first, character)) &&
	    freetype.FT_Get_Char_Index(before, character))
		return before;
	ARRAY_FOR_EACH (font, &list->fonts) {
		if (fontconfig.FcCharSetHasChar(font->characters, character) &&
		    open_face(list, font))
			return font->face;
	}
	return before && is_mark ? before : first;
}

FT_GlyphSlot fonts_draw(FT_Face face, unsigned glyph, int fraction)
{
	if (freetype.FT_Load_Glyph(face, glyph, FONT_LOAD_FLAGS) != 0 ||
	    face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
		return NULL;
	freetype.FT_Outline_Translate(&face->glyph->outline, fraction, 0);
	return freetype.FT_Render_Glyph(face->glyph, FT_RENDER_MODE_LIGHT) == 0 ? face->glyph
										: NULL;
}

struct characters fonts_decode(const char *text, size_t length)
{
	struct characters characters = { 0 };

	for (size_t at = 0; at < length;) {
		FcChar32 code = 0;
		int size = fontconfig.FcUtf8ToUcs4((const FcChar8 *)text + at, &code,
						   (int)(length - at));

		ARRAY_PUSH(&characters,
			   size > 0 && code <= LAST_CHARACTER ? code : REPLACEMENT_CHARACTER);
		at += (size_t)MAX(size, 1);
	}
	return characters;
}
