#include "render/dashes.h"

const float *dash_pattern(enum line_type type)
{
	static const float patterns[][4] = {
		[LINE_SOLID] = { 2, 2, 2, 1 },
		[LINE_DASHED] = { 6, 10, 10, 10 },
		[LINE_DOTTED] = { 1, 3, 3, 3 },
		[LINE_DASH_DOT] = { 6, 9, 10, 13 },
	};

	return patterns[type];
}

static struct vec4 project(const struct mesh *lines, size_t corner, const struct mat4 *to_window)
{
	struct vec3f at = lines->positions[mesh_index(lines, corner)];

	return mat4_homogeneous(to_window, vec3_widen(at));
}

/* Where `end` is on the screen, once the segment has been cut at the near plane. */
static struct vec2 visible_end(struct vec4 end, struct vec4 other)
{
	double t = end.z < 0 ? end.z / (end.z - other.z) : 0;
	double w = end.w + t * (other.w - end.w);

	return (struct vec2){ (end.x + t * (other.x - end.x)) / w,
			      (end.y + t * (other.y - end.y)) / w };
}

void dash_measure(const struct shot *shot, const struct pass *pass, const struct instance *instance,
		  float *runs)
{
	const struct mesh *lines = pass->batch->mesh;
	struct mat4 to_window = shot_to_window(shot, pass), placement = instance_matrix(instance);
	struct mat4 matrix = mat4_multiply(&to_window, &placement);
	double period = dash_pattern((enum line_type)pass->pen.type)[3] * dash_unit(pass->pen);
	double run = 0;

	for (size_t i = 0; i < lines->primitive_count; i++) {
		struct vec4 a = project(lines, 2 * i, &matrix),
			    b = project(lines, 2 * i + 1, &matrix);

		if (i > 0 && mesh_index(lines, 2 * i) != mesh_index(lines, 2 * i - 1))
			run = 0;
		runs[i] = (float)run;
		if (a.z < 0 && b.z < 0)
			continue;

		struct vec2 start = visible_end(a, b), end = visible_end(b, a);

		run = fmod(run + hypot(end.x - start.x, end.y - start.y), period);
	}
}
