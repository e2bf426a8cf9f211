#include "overlay/lettering.h"

#include <fribidi.h>
#include <math.h>
#include <pthread.h>
#include <raqm.h>

#include "base/library.h"
#include "overlay/breaks.h"
#include "overlay/fonts.h"

/* In ems. */
#define LINE_HEIGHT 1.42
#define BASELINE 1.06
#define BLANK_LINE 0.6

#define ELLIPSIS 0x2026
#define BYTE_ORDER_MARK 0xfeff
#define MAX_SIDE 16384

/* clang-format off */
#define RAQM_FUNCTIONS(X) \
	X(raqm_create) X(raqm_destroy) X(raqm_set_text) X(raqm_set_par_direction) \
	X(raqm_set_freetype_face_range) X(raqm_set_freetype_load_flags) X(raqm_layout) \
	X(raqm_get_glyphs)
/* clang-format on */
#define FRIBIDI_FUNCTIONS(X) X(fribidi_get_bidi_type)
LIBRARY(raqm, RAQM_FUNCTIONS, SONAME_RAQM, "libraqm0");
LIBRARY(fribidi, FRIBIDI_FUNCTIONS, SONAME_FRIBIDI, "libfribidi0");

struct line {
	ARRAY(raqm_glyph_t) glyphs; /* From left to right. */
	int top, width;
	bool right_to_left;
};

struct paragraph {
	uint32_t *text;
	size_t length;
	bool right_to_left;
};

struct block {
	struct font_list *fonts;
	int max_width, max_height, line_height;
	ARRAY(struct line) lines;
	int height;
	bool is_cut;
};

static bool is_mark(uint32_t character)
{
	FriBidiCharType type = fribidi.fribidi_get_bidi_type(character);

	return type == FRIBIDI_TYPE_NSM || type == FRIBIDI_TYPE_BN;
}

static bool starts_right_to_left(const uint32_t *text, size_t length)
{
	for (size_t i = 0; i < length; i++) {
		FriBidiCharType type = fribidi.fribidi_get_bidi_type(text[i]);

		if (FRIBIDI_IS_LETTER(type))
			return FRIBIDI_IS_RTL(type);
	}
	return false;
}

static struct line shape(const struct block *block, const struct paragraph *part)
{
	struct line line = { .right_to_left = part->right_to_left };
	raqm_t *shaper = raqm.raqm_create();
	FT_Face face = NULL;
	size_t count = 0;
	int64_t width = 0;

	raqm.raqm_set_text(shaper, part->text, part->length);
	raqm.raqm_set_par_direction(shaper,
				    part->right_to_left ? RAQM_DIRECTION_RTL : RAQM_DIRECTION_LTR);
	raqm.raqm_set_freetype_load_flags(shaper, FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING);
	for (size_t i = 0; i < part->length; i++) {
		face = fonts_choose(block->fonts, part->text[i], face, is_mark(part->text[i]));
		raqm.raqm_set_freetype_face_range(shaper, face, i, 1);
	}

	const raqm_glyph_t *glyphs = part->length > 0 && raqm.raqm_layout(shaper)
					     ? raqm.raqm_get_glyphs(shaper, &count)
					     : NULL;

	for (size_t i = 0; glyphs && i < count; i++) {
		ARRAY_PUSH(&line.glyphs, glyphs[i]);
		width += glyphs[i].x_advance;
	}
	line.width = (int)((width + 63) / 64);
	raqm.raqm_destroy(shaper);
	return line;
}

/* In 64ths of a pixel, for each character. Those inside a cluster have none. */
static int *measure(const struct block *block, const struct paragraph *paragraph)
{
	struct line whole = shape(block, paragraph);
	int *advances = alloc_zeroed(paragraph->length, sizeof(*advances));

	ARRAY_FOR_EACH (glyph, &whole.glyphs)
		advances[glyph->cluster] += glyph->x_advance;
	ARRAY_FINISH(&whole.glyphs);
	return advances;
}

/* How many characters go on a line. A word that is too long is split between clusters. */
static size_t fit(const struct paragraph *rest, const int *advances, int max_width)
{
	size_t word_start = 0;
	int64_t width = 0;

	for (size_t i = 0; i < rest->length; i++) {
		bool starts_cluster = i > 0 && advances[i] > 0;

		if (starts_cluster && may_break_between(rest->text[i - 1], rest->text[i]))
			word_start = i;
		width += advances[i];
		if (starts_cluster && rest->text[i] != ' ' && width > (int64_t)max_width * 64)
			return word_start > 0 ? word_start : i;
	}
	return rest->length;
}

static void add_line(struct block *block, struct paragraph part)
{
	while (part.length > 0 && part.text[part.length - 1] == ' ')
		part.length--;
	if (block->is_cut)
		part.text[part.length++] = ELLIPSIS;

	struct line line = shape(block, &part);

	line.top = block->height;
	block->height += block->line_height;
	ARRAY_PUSH(&block->lines, line);
}

/* `gap` is the blank space before the next paragraph, or negative if there is none. */
static void add_paragraph(struct block *block, struct paragraph rest, int gap)
{
	int *advances = measure(block, &rest);

	for (const int *advance = advances; rest.length > 0 && !block->is_cut;) {
		size_t length = fit(&rest, advance, block->max_width);
		bool ends = length == rest.length;

		block->is_cut = (!ends || gap >= 0) &&
				block->height + (ends ? gap : 0) + 2 * block->line_height >
					block->max_height;
		if (block->is_cut)
			length = fit(&rest, advance, block->max_width - block->line_height);
		add_line(block, (struct paragraph){ rest.text, length, rest.right_to_left });
		rest.text += length;
		rest.length -= length;
		advance += length;
	}
	if (gap > 0 && !block->is_cut)
		block->height += gap;
	free(advances);
}

static bool ends_line(uint32_t code)
{
	return code == '\n' || code == '\r' || code == 0x2028 || code == 0x2029;
}

/* Leaves one '\n' for each line end, and a spare character at the end for an ellipsis. */
static struct characters clean(const char *text)
{
	struct characters characters = fonts_decode(text, strnlen(text, LETTERING_MAX_TEXT));
	size_t count = characters.count;
	uint32_t before = 0;

	characters.count = 0;
	for (size_t i = 0; i < count; i++) {
		uint32_t code = characters.items[i];
		bool is_control = code < ' ' || (code >= 0x7f && code < 0xa0);

		if (code != BYTE_ORDER_MARK && !(code == '\n' && before == '\r'))
			characters.items[characters.count++] = ends_line(code) ? '\n'
							       : is_control    ? ' '
									       : code;
		before = code;
	}
	ARRAY_RESERVE(&characters, 1);
	return characters;
}

/* Returns how many line ends it passed. */
static int skip_blanks(const struct characters *text, size_t *at)
{
	int ends = 0;

	for (; *at < text->count && (text->items[*at] == ' ' || text->items[*at] == '\n'); ++*at)
		ends += text->items[*at] == '\n';
	return ends;
}

static void add_text(struct block *block, const struct characters *text, int blank_line)
{
	size_t at = 0;

	skip_blanks(text, &at);
	while (at < text->count && !block->is_cut) {
		struct paragraph paragraph = { text->items + at, 0, false };

		for (; at < text->count && text->items[at] != '\n'; at++)
			paragraph.length++;
		paragraph.right_to_left = starts_right_to_left(paragraph.text, paragraph.length);

		int gap = skip_blanks(text, &at) > 1 ? blank_line : 0;

		add_paragraph(block, paragraph, at < text->count ? gap : -1);
	}
}

static void add_coverage(struct lettering *lettering, const FT_Bitmap *bitmap, int left, int top)
{
	int right = MIN(left + (int)bitmap->width, lettering->width);
	int bottom = MIN(top + (int)bitmap->rows, lettering->height);

	for (int y = MAX(top, 0); y < bottom; y++) {
		for (int x = MAX(left, 0); x < right; x++) {
			uint8_t *pixel = &lettering->coverage[y * lettering->width + x];
			int sum = *pixel + bitmap->buffer[(y - top) * bitmap->pitch + x - left];

			*pixel = (uint8_t)MIN(sum, 255);
		}
	}
}

static void draw_line(struct lettering *lettering, const struct line *line,
		      const struct lettering_style *style)
{
	int spare = lettering->width - line->width;
	int pen = 64 * (style->centered ? spare / 2 : line->right_to_left ? spare : 0);
	int baseline = line->top + (int)lround(BASELINE * style->size);

	ARRAY_FOR_EACH (glyph, &line->glyphs) {
		int left = (int)floor((pen + glyph->x_offset) / 64.0);
		FT_GlyphSlot slot =
			fonts_draw(glyph->ftface, glyph->index, pen + glyph->x_offset - 64 * left);

		if (slot)
			add_coverage(lettering, &slot->bitmap, left + slot->bitmap_left,
				     baseline - slot->bitmap_top - glyph->y_offset / 64);
		pen += glyph->x_advance;
	}
}

static void draw_block(struct lettering *lettering, const struct block *block,
		       const struct lettering_style *style)
{
	ARRAY_FOR_EACH (line, &block->lines) {
		bool is_opposite = line->right_to_left != block->lines.items[0].right_to_left;
		int width = is_opposite && !style->centered ? MAX(style->max_width, line->width)
							    : line->width;

		lettering->width = MAX(lettering->width, MIN(width, block->max_width));
	}
	lettering->height = block->height;
	lettering->right_to_left = block->lines.count > 0 && block->lines.items[0].right_to_left;
	lettering->is_cut = block->is_cut;
	lettering->coverage =
		alloc_zeroed((size_t)lettering->width, (size_t)MAX(lettering->height, 1));
	ARRAY_FOR_EACH (line, &block->lines)
		draw_line(lettering, line, style);
}

static bool set(struct lettering *lettering, const char *text, const struct lettering_style *style,
		struct error *error)
{
	struct block block = {
		.fonts = fonts_find(style->family, style->bold, style->size, error),
		.max_width = style->max_width > 0 ? style->max_width : MAX_SIDE,
		.max_height = style->max_height > 0 ? style->max_height : MAX_SIDE,
		.line_height = (int)ceil(LINE_HEIGHT * style->size),
	};

	if (!block.fonts || !library_load(&raqm_library, error) ||
	    !library_load(&fribidi_library, error))
		return false;

	struct characters characters = clean(text);

	add_text(&block, &characters, (int)(BLANK_LINE * style->size));
	draw_block(lettering, &block, style);
	ARRAY_FOR_EACH (line, &block.lines)
		ARRAY_FINISH(&line->glyphs);
	ARRAY_FINISH(&block.lines);
	ARRAY_FINISH(&characters);
	return true;
}

bool lettering_init(struct lettering *lettering, const char *text,
		    const struct lettering_style *style, struct error *error)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

	*lettering = (struct lettering){ 0 };
	pthread_mutex_lock(&lock);

	bool is_set = set(lettering, text, style, error);

	pthread_mutex_unlock(&lock);
	return is_set;
}

void lettering_finish(struct lettering *lettering)
{
	free(lettering->coverage);
	*lettering = (struct lettering){ 0 };
}
