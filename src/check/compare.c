#include "check/compare.h"

#include <string.h>

#include "base/alloc.h"
#include "check/compare-blocks.h"
#include "check/thicket.h"

#define CHANNELS 4
/* This many wrong pixels within one step of each other are a fault, and no longer specks. */
#define CLUSTER 3
/* Specks are allowed for one in this many of the pixels that lie at an edge. */
#define EDGE_PIXELS_PER_SPECK 500
#define EDGE_CONTRAST 48
/* How far to look for the edges of a bundle of lines. */
#define BUNDLE_REACH 6
/* A fifth of the pixels within that reach. */
#define MUCH_NOISE 34
/* Two columns of a 5x5 square. */
#define SMALL_PATCH 10
/* Four columns of it. */
#define SOLID_PATCH 20
/* With fewer, their number says nothing. */
#define MANY_BLENDS 100

enum mark {
	MARK_SAME,
	MARK_NOISE,
	MARK_WRONG,
};

/* A pixel and the square round it. */
struct spot {
	int level[CHANNELS], low[CHANNELS], high[CHANNELS], sum[CHANNELS];
	int contrast;
};

struct survey {
	const struct image *expected, *actual;
	int tolerance;
	const struct thicket *thicket; /* Optional. */
	uint8_t *marks;
	size_t edges, blends[2];
};

static size_t pixel_count(const struct image *image)
{
	return (size_t)image->width * (size_t)image->height;
}

static size_t index_of(const struct image *image, int x, int y)
{
	return (size_t)y * (size_t)image->width + (size_t)x;
}

static const uint8_t *levels_at(const struct image *image, int x, int y)
{
	return (const uint8_t *)&image->pixels[index_of(image, CLAMP(x, 0, image->width - 1),
							CLAMP(y, 0, image->height - 1))];
}

static struct spot spot_at(const struct image *image, int x, int y, int reach)
{
	struct spot spot = { .low = { 255, 255, 255, 255 } };
	int side = 2 * reach + 1;

	for (int i = 0; i < side * side; i++) {
		const uint8_t *levels =
			levels_at(image, x + i % side - reach, y + i / side - reach);

		for (int c = 0; c < CHANNELS; c++) {
			spot.low[c] = MIN(spot.low[c], levels[c]);
			spot.high[c] = MAX(spot.high[c], levels[c]);
			spot.sum[c] += levels[c];
		}
	}
	for (int c = 0; c < CHANNELS; c++) {
		spot.level[c] = levels_at(image, x, y)[c];
		spot.contrast = MAX(spot.contrast, spot.high[c] - spot.low[c]);
	}
	return spot;
}

/* How far one's colour lies outside the range of the other's neighbourhood. */
static int excess(const struct spot *one, const struct spot *other)
{
	int most = 0;

	for (int c = 0; c < CHANNELS; c++)
		most = MAX(most,
			   MAX(other->low[c] - one->level[c], one->level[c] - other->high[c]));
	return most;
}

static int strangeness(const struct spot *a, const struct spot *b)
{
	return MAX(excess(a, b), excess(b, a));
}

/* A line that is spread over two pixels is half as bright, but leaves as much ink. */
static int leeway(const struct spot *a, const struct spot *b)
{
	int contrast = MIN(a->contrast, b->contrast);

	for (int c = 0; c < CHANNELS; c++) {
		if (abs(a->sum[c] - b->sum[c]) > 2 * contrast)
			return contrast / 2;
	}
	return contrast;
}

/* Whether it lies at an edge and is a mixture of both sides, as antialiasing makes it. */
static bool is_blend(const struct spot *spot)
{
	for (int c = 0; spot->contrast >= EDGE_CONTRAST && c < CHANNELS; c++) {
		if (MIN(spot->level[c] - spot->low[c], spot->high[c] - spot->level[c]) >
		    spot->contrast / 6)
			return true;
	}
	return false;
}

static enum mark judge_pixel(struct survey *survey, int x, int y)
{
	struct spot expected = spot_at(survey->expected, x, y, 1);
	struct spot actual = spot_at(survey->actual, x, y, 1);
	bool differs = false;

	survey->edges += expected.contrast >= EDGE_CONTRAST;
	survey->blends[0] += is_blend(&expected);
	survey->blends[1] += is_blend(&actual);
	for (int c = 0; c < CHANNELS; c++)
		differs |= abs(expected.level[c] - actual.level[c]) > survey->tolerance;
	if (!differs)
		return MARK_SAME;
	return strangeness(&expected, &actual) > survey->tolerance + leeway(&expected, &actual)
		       ? MARK_WRONG
		       : MARK_NOISE;
}

static bool has_mark(const struct survey *survey, int x, int y, enum mark mark)
{
	const struct image *image = survey->expected;

	return x >= 0 && x < image->width && y >= 0 && y < image->height &&
	       survey->marks[index_of(image, x, y)] == mark;
}

static bool is_wrong(const struct survey *survey, int x, int y)
{
	return has_mark(survey, x, y, MARK_WRONG);
}

static int count_round(const struct survey *survey, int x, int y, int reach, enum mark mark)
{
	int side = 2 * reach + 1, count = 0;

	for (int i = 0; i < side * side; i++)
		count += has_mark(survey, x + i % side - reach, y + i / side - reach, mark);
	return count;
}

static bool is_in_wrong_square(const struct survey *survey, int x, int y)
{
	for (int i = 0; i < 4; i++) {
		int column = x + i % 2 * 2 - 1, row = y + i / 2 * 2 - 1;

		if (is_wrong(survey, column, y) && is_wrong(survey, x, row) &&
		    is_wrong(survey, column, row))
			return true;
	}
	return false;
}

/* Amid detail that two drivers sample differently, a gap may be spread over two pixels. */
static bool is_thin(const struct survey *survey, int x, int y)
{
	return !is_in_wrong_square(survey, x, y) ||
	       (count_round(survey, x, y, 2, MARK_WRONG) <= SMALL_PATCH &&
		count_round(survey, x, y, BUNDLE_REACH, MARK_NOISE) >= MUCH_NOISE);
}

/* In a bundle of thin lines, one driver's samples find a faint gap that another's miss. */
static bool is_hairline_gap(const struct survey *survey, int x, int y)
{
	if (!is_wrong(survey, x, y) || !is_thin(survey, x, y))
		return false;

	struct spot expected = spot_at(survey->expected, x, y, 1);
	struct spot actual = spot_at(survey->actual, x, y, 1);
	int round_expected = spot_at(survey->expected, x, y, BUNDLE_REACH).contrast;
	int round_actual = spot_at(survey->actual, x, y, BUNDLE_REACH).contrast;

	return strangeness(&expected, &actual) <=
	       survey->tolerance + MIN(round_expected, round_actual) / 2;
}

static void mark_pixels(struct survey *survey)
{
	const struct image *image = survey->expected;

	for (int y = 0; y < image->height; y++) {
		for (int x = 0; x < image->width; x++)
			survey->marks[index_of(image, x, y)] = (uint8_t)judge_pixel(survey, x, y);
	}
	for (int y = 0; y < image->height; y++) {
		for (int x = 0; x < image->width; x++) {
			if (is_hairline_gap(survey, x, y))
				survey->marks[index_of(image, x, y)] = MARK_NOISE;
		}
	}
}

/* There, only a solid patch or a wrong block is sure to be more than the gaps between lines. */
static void excuse_thicket(const struct survey *survey)
{
	const struct image *image = survey->expected;
	struct survey before = *survey;

	before.marks = alloc_copy(survey->marks, pixel_count(image), 1);
	for (int y = 0; y < image->height; y++) {
		for (int x = 0; x < image->width; x++) {
			if (is_wrong(&before, x, y) && thicket_holds(survey->thicket, x, y) &&
			    count_round(&before, x, y, 2, MARK_WRONG) < SOLID_PATCH)
				survey->marks[index_of(image, x, y)] = MARK_NOISE;
		}
	}
	free(before.marks);
}

static void mark_block(const struct survey *survey, int left, int top)
{
	const struct image *image = survey->expected;

	for (int y = top; y < MIN(top + BLOCK_SIDE, image->height); y++) {
		for (int x = left; x < MIN(left + BLOCK_SIDE, image->width); x++) {
			if (survey->marks[index_of(image, x, y)] == MARK_NOISE)
				survey->marks[index_of(image, x, y)] = MARK_WRONG;
		}
	}
}

static void mark_wrong_blocks(const struct survey *survey)
{
	const struct image *image = survey->expected;

	for (int top = 0; top < image->height; top += BLOCK_SIDE) {
		for (int left = 0; left < image->width; left += BLOCK_SIDE) {
			if (block_is_wrong(image, survey->actual, left, top, survey->tolerance))
				mark_block(survey, left, top);
		}
	}
}

static bool judge(const struct survey *survey, size_t wrong, struct error *reason)
{
	const struct image *image = survey->expected;

	for (int y = 0; wrong > 0 && y < image->height; y++) {
		for (int x = 0; x < image->width; x++) {
			if (is_wrong(survey, x, y) &&
			    count_round(survey, x, y, 1, MARK_WRONG) >= CLUSTER)
				return FAIL(reason, "%zu pixels are wrong, starting near %d,%d",
					    wrong, x, y);
		}
	}
	if (wrong > 2 + survey->edges / EDGE_PIXELS_PER_SPECK)
		return FAIL(reason, "%zu scattered pixels are wrong", wrong);
	return survey->blends[0] < MAX(MANY_BLENDS, survey->edges / 8) ||
	       3 * survey->blends[1] >= survey->blends[0] ||
	       FAIL(reason, "edges that should be smooth are jagged");
}

static struct comparison summarise(const struct image *expected, const uint8_t *marks)
{
	struct comparison comparison = { .chart = *expected };

	comparison.chart.pixels = alloc_array(pixel_count(expected), sizeof(struct rgba8));
	for (size_t i = 0; i < pixel_count(expected); i++) {
		struct rgba8 pixel = expected->pixels[i];
		uint8_t grey = (uint8_t)((pixel.r + 2 * pixel.g + pixel.b) / 12);
		const struct rgba8 colors[] = { [MARK_SAME] = { grey, grey, grey, 255 },
						[MARK_NOISE] = { 70, 130, 255, 255 },
						[MARK_WRONG] = { 255, 0, 0, 255 } };

		comparison.chart.pixels[i] = colors[marks[i]];
		comparison.different += marks[i] != MARK_SAME;
		comparison.wrong += marks[i] == MARK_WRONG;
	}
	return comparison;
}

static bool compare_exactly(struct survey *survey, struct comparison *comparison,
			    struct error *reason)
{
	const struct rgba8 *expected = survey->expected->pixels, *actual = survey->actual->pixels;

	for (size_t i = 0; i < pixel_count(survey->expected); i++) {
		if (memcmp(&expected[i], &actual[i], sizeof(*actual)) != 0)
			survey->marks[i] = MARK_WRONG;
	}
	*comparison = summarise(survey->expected, survey->marks);
	return comparison->wrong == 0 || FAIL(reason, "%zu pixels differ", comparison->wrong);
}

static bool compare_loosely(struct survey *survey, struct comparison *comparison,
			    struct error *reason)
{
	mark_pixels(survey);
	if (survey->thicket)
		excuse_thicket(survey);
	mark_wrong_blocks(survey);
	*comparison = summarise(survey->expected, survey->marks);
	return judge(survey, comparison->wrong, reason);
}

bool compare_amid(const struct thicket *thicket, const struct image *expected,
		  const struct image *actual, int tolerance, struct comparison *comparison,
		  struct error *reason)
{
	*comparison = (struct comparison){ 0 };
	if (expected->width != actual->width || expected->height != actual->height)
		return FAIL(reason, "the picture is %dx%d, and the expected one %dx%d",
			    actual->width, actual->height, expected->width, expected->height);

	struct survey survey = { expected, actual, tolerance, thicket,
				 .marks = alloc_zeroed(pixel_count(expected), 1) };
	bool passes = tolerance == COMPARE_EXACTLY || pictures_are_identical(expected, actual)
			      ? compare_exactly(&survey, comparison, reason)
			      : compare_loosely(&survey, comparison, reason);

	free(survey.marks);
	return passes;
}

bool compare_pictures(const struct image *expected, const struct image *actual, int tolerance,
		      struct comparison *comparison, struct error *reason)
{
	return compare_amid(NULL, expected, actual, tolerance, comparison, reason);
}

bool pictures_are_identical(const struct image *a, const struct image *b)
{
	return a->width == b->width && a->height == b->height &&
	       memcmp(a->pixels, b->pixels, pixel_count(a) * sizeof(*a->pixels)) == 0;
}

bool picture_is_blank(const struct image *picture)
{
	return memcmp(picture->pixels, picture->pixels + 1,
		      (pixel_count(picture) - 1) * sizeof(*picture->pixels)) == 0;
}
