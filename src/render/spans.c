#include "render/spans.h"

#include "base/parallel.h"

#define MIN_SPANS 16
/* A view is close once the whole mesh would take up this many frames. */
#define CLOSE_FRAMES 2

static void measure_spans(void *context, struct parallel_range range)
{
	struct stock_item *item = context;
	const struct geometry *geometry = &item->geometry;
	const struct vec3f *positions = geometry->arrays[ARRAY_POSITIONS];
	struct box box = box_empty();

	for (size_t corner = range.begin * geometry->kind; corner < range.end * geometry->kind;
	     corner++)
		box_add_point(&box, vec3_widen(positions[geometry_index(geometry, corner)]));
	item->span_boxes[range.begin / SPAN_PRIMITIVES] = box;
}

static bool is_close(const struct spans *spans)
{
	const struct frame *frame = spans->shot->frame;
	struct box seen;

	return !shot_project_box(&spans->pass->batch->mesh->bounds, &spans->to_window, &seen) ||
	       (seen.max.x - seen.min.x) * (seen.max.y - seen.min.y) >
		       CLOSE_FRAMES * (double)frame->width * frame->height;
}

struct spans spans_of(const struct shot *shot, const struct pass *pass, size_t instance)
{
	struct spans spans = { shot, pass, .are_cut = false };
	struct stock_item *item = pass->item;
	size_t count = item->geometry.primitive_count;

	if (count < (size_t)MIN_SPANS * SPAN_PRIMITIVES)
		return spans;

	struct mat4 to_window = shot_to_window(shot, pass);

	spans.to_window = shot_place(shot, pass, &to_window, instance);
	spans.are_cut = is_close(&spans);
	if (spans.are_cut && !item->span_boxes) {
		item->span_boxes =
			alloc_array(count / SPAN_PRIMITIVES + 1, sizeof(*item->span_boxes));
		parallel_for(count, SPAN_PRIMITIVES, measure_spans, item);
	}
	return spans;
}

bool span_is_in_view(const struct spans *spans, size_t first)
{
	double nearest;

	return !spans->are_cut || !rectangle_is_empty(shot_footprint(
					  spans->shot, spans->pass,
					  &spans->pass->item->span_boxes[first / SPAN_PRIMITIVES],
					  &spans->to_window, &nearest));
}
