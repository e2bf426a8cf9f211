#include "render/piles.h"

#include <EGL/egl.h>
#include <GLES3/gl31.h>
#include <string.h>

#include "base/parallel.h"
#include "render/peeler.h"

/* 64 MB. An area with more is drawn in parts. */
#define MAX_FRAGMENTS ((size_t)4 << 20)
#define ROWS_TOGETHER 8
/* Up to this many, sorting by insertion is quicker than qsort(). */
#define SHORT_PILE 48
#define FETCH_AHEAD ((size_t)8) /* Pixels. */
#define POOLS 16
#define FULL 65535U
#define DEEPEST 0xffffff /* In the depth buffer. */

/* These two are laid out as in layers.glsl. */
struct tops {
	uint32_t counts[POOLS][16];
	uint32_t of_pixel[];
};

struct fragment {
	uint16_t color[4];
	float depth;
	uint32_t below;
};

typedef uint32_t channels __attribute__((vector_size(16)));

struct blending {
	const uint32_t *tops;
	const struct fragment *fragments;
	size_t stride;
	struct rectangle area;
	struct rgba8 *pixels; /* Of the area. */
};

/* A key for each fragment of a pile, which sorts them in the order that the peeler takes them. */
struct order {
	ARRAY(uint64_t) keys;
};

bool piles_are_possible(void)
{
	GLint major = 0, minor = 0;

	glGetIntegerv(GL_MAJOR_VERSION, &major);
	glGetIntegerv(GL_MINOR_VERSION, &minor);
	return major > 3 || minor >= 1;
}

void piles_finish(struct piles *piles)
{
	glDeleteBuffers(1, &piles->tops);
	glDeleteBuffers(1, &piles->fragments);
	ARRAY_FINISH(&piles->pixels);
	*piles = (struct piles){ 0 };
}

static int compare_keys(const void *a, const void *b)
{
	uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;

	return (first > second) - (first < second);
}

/* Of fragments that a depth buffer cannot tell apart, the last drawn comes first. */
static void sort_pile(struct order *order, const struct fragment *fragments, uint32_t top)
{
	order->keys.count = 0;
	for (uint32_t at = top; at; at = fragments[at - 1].below) {
		uint32_t depth = (uint32_t)__builtin_rintf(fragments[at - 1].depth * DEEPEST);

		ARRAY_PUSH(&order->keys, (uint64_t)depth << 32 | ~at);
	}

	uint64_t *keys = order->keys.items;

	if (order->keys.count > SHORT_PILE) {
		qsort(keys, order->keys.count, sizeof(*keys), compare_keys);
		return;
	}
	for (size_t i = 1; i < order->keys.count; i++) {
		uint64_t key = keys[i];
		size_t place = i;

		for (; place > 0 && keys[place - 1] > key; place--)
			keys[place] = keys[place - 1];
		keys[place] = key;
	}
}

static channels over(channels front, channels back)
{
	return front + (((FULL - front[3]) * back + FULL / 2) >> 16);
}

static struct rgba8 blend_pile(const struct order *order, const struct fragment *fragments,
			       struct rgba8 opaque)
{
	channels sum = { 0 };
	float reached = -1;
	int layers = 0;

	ARRAY_FOR_EACH (key, &order->keys) {
		const struct fragment *next = &fragments[~(uint32_t)*key - 1];
		const uint16_t *color = next->color;

		if (next->depth <= reached)
			continue;
		reached = next->depth;
		sum = over(sum, (channels){ color[0], color[1], color[2], color[3] });
		if (FULL - sum[3] <= FULL / 512 || ++layers == PEEL_MAX_LAYERS)
			break;
	}
	sum = over(sum, (channels){ opaque.r, opaque.g, opaque.b, opaque.a } * 257);
	sum = (sum * 255 + FULL / 2) >> 16;
	return (struct rgba8){ (uint8_t)sum[0], (uint8_t)sum[1], (uint8_t)sum[2], (uint8_t)sum[3] };
}

/* Waiting for each pile's first two takes half the time. GCC drops this unless it is inlined. */
static inline __attribute__((always_inline)) void fetch_ahead(const struct fragment *fragments,
							      const uint32_t *tops)
{
	uint32_t far = tops[2 * FETCH_AHEAD], near = tops[FETCH_AHEAD];

	if (far)
		__builtin_prefetch(&fragments[far - 1]);
	if (near && fragments[near - 1].below)
		__builtin_prefetch(&fragments[fragments[near - 1].below - 1]);
}

static void blend_rows(void *context, struct parallel_range range)
{
	const struct blending *blending = context;
	struct rectangle area = blending->area;
	size_t width = (size_t)(area.right - area.left);
	struct order order = { 0 };

	for (size_t row = range.begin; row < range.end; row++) {
		const uint32_t *tops =
			blending->tops + (row + (size_t)area.bottom) * blending->stride + area.left;
		struct rgba8 *pixels = blending->pixels + row * width;

		for (size_t x = 0; x < width; x++) {
			if (x + 2 * FETCH_AHEAD < width)
				fetch_ahead(blending->fragments, tops + x);
			if (!tops[x])
				continue;
			sort_pile(&order, blending->fragments, tops[x]);
			pixels[x] = blend_pile(&order, blending->fragments, pixels[x]);
		}
	}
	ARRAY_FINISH(&order.keys);
}

static void allocate(GLuint *buffer, size_t size)
{
	if (!*buffer)
		glGenBuffers(1, buffer);
	glBindBuffer(GL_SHADER_STORAGE_BUFFER, *buffer);
	glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)size, NULL, GL_DYNAMIC_READ);
}

static void make_room(struct piles *piles, size_t fragments)
{
	fragments = MIN((fragments + POOLS - 1) / POOLS * POOLS, MAX_FRAGMENTS);
	if (fragments <= piles->fragment_room)
		return;
	piles->fragment_room = fragments;
	allocate(&piles->fragments, fragments * sizeof(struct fragment));
}

/* NULL if the driver had no memory for it. */
static void *map(GLuint buffer, GLbitfield access)
{
	GLint64 size = 0;

	glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffer);
	glGetBufferParameteri64v(GL_SHADER_STORAGE_BUFFER, GL_BUFFER_SIZE, &size);
	return glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)size, access);
}

static void unmap(GLuint buffer)
{
	glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffer);
	glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
}

struct piling {
	struct piles *piles;
	struct painter *painter;
	const struct shot *shot;
	const struct target *target;
	int layer;
	struct error *error;
};

static bool fail_for_memory(const struct piling *piling)
{
	piles_finish(piling->piles);
	return FAIL(piling->error, "the graphics driver has no memory left for transparency");
}

/* Piles up as many of the area's fragments as there is room for, and counts them all. */
static bool gather(const struct piling *piling, struct rectangle area)
{
	struct piles *piles = piling->piles;
	struct tops *tops = map(piles->tops, GL_MAP_WRITE_BIT);
	struct shot shot = *piling->shot;

	if (!tops)
		return fail_for_memory(piling);
	memset(tops->counts, 0, sizeof(tops->counts));
	for (ptrdiff_t y = area.bottom; y < area.top; y++)
		memset(tops->of_pixel + y * shot.frame->width + area.left, 0,
		       (size_t)(area.right - area.left) * sizeof(uint32_t));
	unmap(piles->tops);

	shot.piled_area = &area;
	glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, piles->tops);
	glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, piles->fragments);
	glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
	glDepthMask(GL_FALSE);

	bool drawn = painter_draw(piling->painter, &shot, PHASE_PEELED, piling->error);

	glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
	glDepthMask(GL_TRUE);
	((PFNGLMEMORYBARRIERPROC)eglGetProcAddress("glMemoryBarrier"))(
		GL_BUFFER_UPDATE_BARRIER_BIT);
	glFinish();
	return drawn;
}

static bool blend(const struct piling *piling, const struct tops *tops, struct rectangle area)
{
	struct piles *piles = piling->piles;
	const struct fragment *fragments = map(piles->fragments, GL_MAP_READ_BIT);

	if (!fragments)
		return fail_for_memory(piling);
	ARRAY_RESIZE(&piles->pixels, rectangle_pixels(area));
	target_read(area, piles->pixels.items);
	parallel_for((size_t)(area.top - area.bottom), ROWS_TOGETHER, blend_rows,
		     &(struct blending){ tops->of_pixel, fragments,
					 (size_t)piling->shot->frame->width, area,
					 piles->pixels.items });
	target_write(piling->target, piling->layer, area, piles->pixels.items);
	unmap(piles->fragments);
	return true;
}

static size_t room_needed(const struct tops *tops)
{
	size_t most = 0;

	for (size_t pool = 0; pool < POOLS; pool++)
		most = MAX(most, tops->counts[pool][0]);
	return most * POOLS;
}

static bool draw_area(const struct piling *piling, struct rectangle area);

/* In as many as so many fragments need. */
static bool draw_in_parts(const struct piling *piling, struct rectangle area, size_t fragments)
{
	if (fragments <= MAX_FRAGMENTS || rectangle_pixels(area) == 1)
		return draw_area(piling, area);

	bool in_rows = area.top - area.bottom > 1;
	int length = in_rows ? area.top - area.bottom : area.right - area.left;
	/* They are seldom spread evenly, and a part that overflows is drawn in vain. */
	int parts = (int)MIN(2 * fragments / MAX_FRAGMENTS, (size_t)length);
	bool drawn = true;

	for (int i = 0; drawn && i < parts; i++) {
		int from = length * i / parts, to = length * (i + 1) / parts;
		struct rectangle rows = { area.left, area.bottom + from, area.right,
					  area.bottom + to };
		struct rectangle columns = { area.left + from, area.bottom, area.left + to,
					     area.top };

		drawn = draw_area(piling, in_rows ? rows : columns);
	}
	return drawn;
}

static bool draw_area(const struct piling *piling, struct rectangle area)
{
	struct piles *piles = piling->piles;

	if (!gather(piling, area))
		return false;
	if (shot_is_abandoned(piling->shot))
		return true;

	const struct tops *tops = map(piles->tops, GL_MAP_READ_BIT);

	if (!tops)
		return fail_for_memory(piling);

	size_t count = room_needed(tops);
	bool is_full = piles->fragment_room == MAX_FRAGMENTS;
	bool will_do = count <= piles->fragment_room || (is_full && rectangle_pixels(area) == 1);

	if (will_do && count > 0 && !blend(piling, tops, area))
		return false;
	unmap(piles->tops);
	if (will_do) {
		piles->room_used += count;
		return true;
	}
	make_room(piles, count + count / 2);
	return draw_in_parts(piling, area, count);
}

bool piles_draw(struct piles *piles, struct painter *painter, const struct shot *shot,
		const struct target *target, int layer, struct rectangle area, struct error *error)
{
	size_t pixels = (size_t)shot->frame->width * (size_t)shot->frame->height;
	size_t expected = piles->room_used;

	if (pixels > piles->pixel_room) {
		piles->pixel_room = pixels;
		allocate(&piles->tops, sizeof(struct tops) + pixels * sizeof(uint32_t));
	}
	if (!piles->fragments)
		make_room(piles, 2 * rectangle_pixels(area));
	piles->room_used = 0;
	return draw_in_parts(&(struct piling){ piles, painter, shot, target, layer, error }, area,
			     expected);
}
