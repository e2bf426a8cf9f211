#include "render/detail.h"

#include "geom/levels.h"

/* With fewer rows, too much of a model's outline would be out of place. */
#define MIN_ROWS 540
#define MIN_SKETCH_ROWS 240
/* So many thin lines or points make a surface, which coarser pixels do not thicken. */
#define DENSE_STROKES 1000000
/* A larger pixel moves the silhouette as an error of this share of its size would. */
#define PIXEL_ERROR 0.9
/* In pixels. Larger pixels must leave this much error to the levels, which save more. */
#define LEAST_ERROR 0.4
/* Lines this many pixels apart, where the mesh is nearest, still run together. */
#define OUTLINE_GAP 1.5
/* An eye inside a mesh's bounds counts as this share of their radius from the surface. */
#define NEAREST_SHARE 0.05

static bool shows_outlines(const struct batch *batch)
{
	const struct look *look = batch->look;

	return batch->mesh->kind == MESH_TRIANGLES &&
	       (look->edges_visible || look->front.style == STYLE_WIREFRAME ||
		look->back.style == STYLE_WIREFRAME);
}

/* Dashes and corners show the primitives themselves, and order may show without depth. */
static bool has_levels(const struct pass *pass)
{
	const struct look *look = pass->batch->look;
	enum mesh_kind drawn = pass->whole_item->geometry.kind;

	if (!pass->batch->mesh->levels || pass->manner || !look->hides_surfaces)
		return false;
	if (drawn == MESH_LINES)
		return pass->pen.type == LINE_SOLID && !look->steps_colors;
	return drawn == pass->batch->mesh->kind;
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

/* Outlines may be those of a level only while they are too close together to be told apart. */
static struct mesh *choose_level(const struct shot *shot, const struct pass *pass, double leeway,
				 int pixel_size)
{
	struct mesh *mesh = pass->batch->mesh;
	double pixel = 1 / pixels_per_unit(shot, pass);
	double tolerance = shot->frame->tolerance * pixel_size * pixel;
	double error =
		fmax(tolerance, shot->frame->relative_tolerance * box_longest_side(&mesh->bounds));

	return mesh_level(mesh, fmin(error, leeway * pixel),
			  shows_outlines(pass->batch) ? OUTLINE_GAP * tolerance : INFINITY);
}

/* Whether the picture has something whose size is set in pixels, and would grow with them. */
static bool has_fine_work(const struct passes *passes)
{
	size_t strokes = 0;

	ARRAY_FOR_EACH (pass, &passes->all) {
		if (pass_is_quadrilaterals(pass) || pass->variant.hatched ||
		    pass->variant.rim_planes)
			return true;
		if (pass->variant.shape != SHAPE_TRIANGLE)
			strokes += (size_t)pass->batch->instance_count *
				   pass->whole_item->geometry.primitive_count;
	}
	return strokes > 0 && strokes < DENSE_STROKES;
}

static int choose_pixel_size(const struct passes *passes, const struct frame *frame, double leeway)
{
	int rows = MIN(frame->width, frame->height);
	int size = MIN(frame->max_pixel_size, rows / MIN_ROWS);

	if (frame->is_sketch && rows >= 2 * MIN_SKETCH_ROWS && frame->width % 2 == 0 &&
	    frame->height % 2 == 0)
		return 2;
	while (size > 1 && (frame->width % size || frame->height % size ||
			    size * PIXEL_ERROR + LEAST_ERROR > leeway))
		size--;
	return size > 1 && !has_fine_work(passes) ? size : 1;
}

/* Such edges cut a solid model into specks, whose raggedness says nothing of its outline. */
static bool has_edges_like_background(const struct passes *passes, struct rgba background)
{
	ARRAY_FOR_EACH (pass, &passes->all) {
		if (!pass->paint && pass->color.r == background.r &&
		    pass->color.g == background.g && pass->color.b == background.b &&
		    pass->color.a == background.a)
			return true;
	}
	return false;
}

int detail_choose(struct passes *passes, const struct frame *frame, double leeway,
		  struct stock *stock)
{
	if (has_edges_like_background(passes, frame->tables->background))
		leeway = INFINITY;

	const struct shot shot = { .frame = frame, .passes = passes };
	int pixel_size = choose_pixel_size(passes, frame, leeway);

	if (pixel_size > 1)
		leeway -= pixel_size * PIXEL_ERROR;
	ARRAY_FOR_EACH (pass, &passes->all) {
		pass->item = pass->whole_item;
		if (frame->tolerance > 0 && has_levels(pass))
			pass->item = stock_get(stock, choose_level(&shot, pass, leeway, pixel_size),
					       pass->item->recipe);
	}
	return pixel_size;
}
