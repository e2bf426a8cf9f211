#include "check/thicket.h"

#include "render/shot.h"

#define DENSE_LENGTH (THICKET_CELL * THICKET_CELL / 3.0)

static float *cell_at(const struct thicket *thicket, double column, double row)
{
	if (!(column >= 0 && column < thicket->columns && row >= 0 && row < thicket->rows))
		return NULL;
	return &thicket->lengths[(size_t)row * (size_t)thicket->columns + (size_t)column];
}

/* The ends are in pixels from the top left. */
static void add_segment(const struct thicket *thicket, struct vec2 from, struct vec2 to)
{
	struct vec2 run = vec2_sub(to, from);
	double length = vec2_length(run);

	/* Only a view from very close makes one so long, and that spreads lines apart. */
	if (!(length < THICKET_CELL * (thicket->columns + thicket->rows)))
		return;

	int steps = (int)(2 * length / THICKET_CELL) + 1;

	for (int step = 0; step < steps; step++) {
		struct vec2 at = vec2_add(from, vec2_scale(run, (step + 0.5) / steps));
		float *cell = cell_at(thicket, at.x / THICKET_CELL, at.y / THICKET_CELL);

		if (cell)
			*cell += (float)(length / steps);
	}
}

/* NAN behind the eye. */
static struct vec2 project(const struct mat4 *to_window, struct vec3f point, int height)
{
	struct vec4 seen = mat4_homogeneous(to_window, vec3_widen(point));
	double scale = seen.w > 0 ? 1 / seen.w : NAN;

	return (struct vec2){ seen.x * scale, height - seen.y * scale };
}

static void add_pass(const struct thicket *thicket, const struct shot *shot,
		     const struct pass *pass)
{
	const struct geometry *lines = &pass->item->geometry;
	const struct vec3f *positions = lines->arrays[ARRAY_POSITIONS];
	struct mat4 to_window = shot_to_window(shot, pass);
	int height = shot->frame->height;

	for (size_t instance = 0; instance < pass->batch->instance_count; instance++) {
		struct mat4 placed = shot_place(shot, pass, &to_window, instance);

		for (size_t end = 0; end < 2 * (size_t)lines->primitive_count; end += 2)
			add_segment(thicket,
				    project(&placed, positions[geometry_index(lines, end)], height),
				    project(&placed, positions[geometry_index(lines, end + 1)],
					    height));
	}
}

struct thicket thicket_find(const struct frame *frame)
{
	struct thicket thicket = { frame->width / THICKET_CELL + 1,
				   frame->height / THICKET_CELL + 1, NULL };
	struct passes passes = { 0 };
	struct stock stock = { 0 };

	thicket.lengths =
		alloc_zeroed((size_t)thicket.columns * (size_t)thicket.rows, sizeof(float));
	passes_build(&passes, frame->list, &stock);
	ARRAY_FOR_EACH (pass, &passes.all) {
		if (pass->variant.shape == SHAPE_LINE)
			add_pass(&thicket, &(struct shot){ .frame = frame, .passes = &passes },
				 pass);
	}
	ARRAY_FINISH(&passes.all);
	stock_finish(&stock);
	return thicket;
}

bool thicket_holds(const struct thicket *thicket, int x, int y)
{
	for (int i = 0; i < 9; i++) {
		int column = x / THICKET_CELL + i % 3 - 1, row = y / THICKET_CELL + i / 3 - 1;
		const float *cell = cell_at(thicket, column, row);

		if (cell && *cell >= DENSE_LENGTH)
			return true;
	}
	return false;
}
