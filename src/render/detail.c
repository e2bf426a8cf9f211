#include "render/detail.h"

#include "geom/levels.h"

/* With fewer rows, too much of a model's outline would be out of place. */
#define MIN_ROWS 540
/* So many thin lines or points make a surface, which coarser pixels do not thicken. */
#define DENSE_STROKES 1000000
/* An eye inside a mesh's bounds counts as this share of their radius from the surface. */
#define NEAREST_SHARE 0.05

/* Dashes, outlines and corners show the primitives themselves, and order may show without depth. */
static bool has_levels(const struct pass *pass)
{
	const struct look *look = pass->batch->look;
	enum mesh_kind kind = pass->batch->mesh->kind;

	if (!pass->batch->mesh->levels || pass->manner || !look->hides_surfaces)
		return false;
	if (kind == MESH_TRIANGLES)
		return pass->variant.shape == SHAPE_TRIANGLE && !look->edges_visible &&
		       look->back.style != STYLE_WIREFRAME && look->front.style != STYLE_WIREFRAME;
	return kind == MESH_POINTS || (pass->pen.type == LINE_SOLID && !look->steps_colors);
}

static struct vec3 row_of(const struct mat4 *matrix, int row)
{
	return (struct vec3){ matrix->m[row][0], matrix->m[row][1], matrix->m[row][2] };
}

static double stretch_of(const struct instance *instance)
{
	float most = 0;

	for (int axis = 0; axis < 3; axis++) {
		const float *step = instance->matrix[axis];

		most = MAX(most, step[0] * step[0] + step[1] * step[1] + step[2] * step[2]);
	}
	return sqrtf(most);
}

/* The most pixels that a unit of the mesh takes up, on any of its instances. */
static double pixels_per_unit(const struct shot *shot, const struct pass *pass)
{
	struct mat4 orientation = shot_orientation(shot, pass);
	struct mat4 to_clip = mat4_multiply(&shot_view(shot, pass)->projection, &orientation);
	const struct box *bounds = &pass->batch->mesh->bounds;
	struct vec3 to_w = row_of(&to_clip, 3), center = box_center(bounds);
	double reach = box_radius(bounds) * vec3_length(to_w), most = 0;

	for (size_t i = 0; i < pass->batch->instance_count; i++) {
		const struct instance *instance = &shot_instances(shot, pass)[i];
		struct mat4 placement = instance_matrix(instance);
		double stretch = stretch_of(instance);
		double w = vec3_dot(to_w, mat4_point(&placement, center)) + to_clip.m[3][3];

		most = fmax(most,
			    stretch / fmax(w - stretch * reach, NEAREST_SHARE * stretch * reach));
	}
	return most *
	       MAX(vec3_length(row_of(&to_clip, 0)) * shot->frame->width,
		   vec3_length(row_of(&to_clip, 1)) * shot->frame->height) /
	       2;
}

void detail_choose_levels(struct passes *passes, const struct frame *frame, struct stock *stock)
{
	const struct shot shot = { .frame = frame, .passes = passes };

	ARRAY_FOR_EACH (pass, &passes->all) {
		pass->item = pass->whole_item;
		if (!(frame->tolerance > 0) || !has_levels(pass))
			continue;

		double error = fmax(frame->tolerance / pixels_per_unit(&shot, pass),
				    frame->relative_tolerance *
					    box_longest_side(&pass->batch->mesh->bounds));

		pass->item =
			stock_get(stock, mesh_level(pass->batch->mesh, error), pass->item->recipe);
	}
}

/* Whether the picture has something whose size is set in pixels, and would grow with them. */
static bool has_fine_work(const struct passes *passes)
{
	size_t strokes = 0;

	ARRAY_FOR_EACH (pass, &passes->all) {
		if (pass_is_quadrilaterals(pass) || pass->variant.hatched ||
		    pass->variant.rim_planes || !pass->paint)
			return true;
		if (pass->variant.shape != SHAPE_TRIANGLE)
			strokes += (size_t)pass->batch->instance_count *
				   pass->whole_item->geometry.primitive_count;
	}
	return strokes > 0 && strokes < DENSE_STROKES;
}

int detail_pixel_size(const struct passes *passes, const struct frame *frame)
{
	int size = MIN(frame->max_pixel_size, MIN(frame->width, frame->height) / MIN_ROWS);

	while (size > 1 && (frame->width % size || frame->height % size))
		size--;
	return size > 1 && !has_fine_work(passes) ? size : 1;
}
