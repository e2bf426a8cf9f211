#include "render/crumbs.h"

#define MOST_PRIMITIVES 24

void crumbs_begin(struct lot *lot, const struct pass *pass)
{
	lot->pass = pass;
	lot->stride = offsetof(struct lot_vertex, center);
	lot->vertices.count = 0;
}

/* Whether a position, a normal and the instance's colour are all that a vertex needs. */
static bool is_simple(const struct pass *pass)
{
	return pass->variant.shape == SHAPE_TRIANGLE && pass->color_source == COLOR_FROM_INSTANCE &&
	       !pass->item->geometry.arrays[ARRAY_CENTERS] && !pass_is_translucent(pass) &&
	       suits_lots(pass->batch->mesh);
}

static struct vec3f combine(const float *x, const float *y, const float *z, struct vec3f by)
{
	return (struct vec3f){ x[0] * by.x + y[0] * by.y + z[0] * by.z,
			       x[1] * by.x + y[1] * by.y + z[1] * by.z,
			       x[2] * by.x + y[2] * by.y + z[2] * by.z };
}

static bool is_affine(const struct instance *instance)
{
	const float(*m)[4] = instance->matrix;

	return m[0][3] == 0 && m[1][3] == 0 && m[2][3] == 0 && m[3][3] == 1;
}

bool crumbs_take(struct lot *lot, const struct shot *shot, const struct sifted *sifted)
{
	const struct instance *instance = &shot_instances(shot, lot->pass)[sifted->instance];

	if (sifted->count > MOST_PRIMITIVES || !frame_is_coarse(shot->frame) ||
	    lot->pass->batch->instance_count == 1 || !is_simple(lot->pass) || !is_affine(instance))
		return false;

	const struct geometry *geometry = &lot->pass->item->geometry;
	const struct vec3f *positions = geometry->arrays[ARRAY_POSITIONS],
			   *normals = geometry->arrays[ARRAY_NORMALS];
	const float(*m)[4] = instance->matrix, (*n)[3] = instance->for_normals;
	size_t corners = 3 * (size_t)sifted->count;
	char *to = ARRAY_EXTEND(&lot->vertices, corners * lot->stride);

	for (size_t i = 0; i < corners; i++, to += lot->stride) {
		uint32_t vertex =
			geometry_index(geometry, 3 * (size_t)sifted->primitives[i / 3] + i % 3);
		struct vec3f at = combine(m[0], m[1], m[2], positions[vertex]);
		struct lot_vertex placed = { { at.x + m[3][0], at.y + m[3][1], at.z + m[3][2] },
					     .color = instance->color };

		if (normals)
			placed.normal = combine(n[0], n[1], n[2], normals[vertex]);
		memcpy(to, &placed, offsetof(struct lot_vertex, center));
	}
	return true;
}
