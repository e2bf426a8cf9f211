/* The utilities that make modelling and viewing matrices. They work in double precision. */
#include "phigs/matrices/matrix.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "phigs/state.h"

/* Up and normal vectors closer than this, in radians, are parallel within a Pfloat's rounding. */
#define PARALLEL_ANGLE (2 * FLT_EPSILON)

/* The plane's third row and column are those of w. */
static size_t axis(size_t index, size_t order)
{
	return index == order - 1 ? 3 : index;
}

struct mat4 matrix_from_phigs(const void *values, size_t order)
{
	struct mat4 matrix = mat4_identity();
	const Pfloat *next = values;

	for (size_t row = 0; row < order; row++) {
		for (size_t column = 0; column < order; column++)
			matrix.m[axis(row, order)][axis(column, order)] = *next++;
	}
	return matrix;
}

static bool fits(double value)
{
	return fabs(value) <= FLT_MAX;
}

Pint matrix_to_phigs(const struct mat4 *matrix, void *values, size_t order)
{
	Pfloat rows[16];

	if (!values)
		return PE_NULL_POINTER;
	for (size_t i = 0; i < order * order; i++) {
		double value = matrix->m[axis(i / order, order)][axis(i % order, order)];

		if (!fits(value))
			return PE_NOT_FINITE;
		rows[i] = (Pfloat)value;
	}
	memcpy(values, rows, order * order * sizeof(*rows));
	return 0;
}

/* A point or a vector of two or three Pfloats. */
static struct vec3 read_vector(const void *vector, size_t order, double z)
{
	const Pfloat *values = vector;

	return (struct vec3){ values[0], values[1], order == 4 ? values[2] : z };
}

static void then(struct mat4 *matrix, struct mat4 next)
{
	*matrix = mat4_multiply(&next, matrix);
}

/* Scaling, then turning about x, y and z, both round the pivot; then a shift. */
struct motion {
	const void *pivot, *shift, *scale;
	struct vec3 angles;
	const void *base; /* The result is base x motion. NULL is the identity. */
	bool needs_base;
};

static const Pfloat zeros[3], ones[3] = { 1, 1, 1 };

static Pint build(struct motion motion, void *result, size_t order)
{
	if (ANY_NULL(motion.pivot, motion.shift, motion.scale) ||
	    (motion.needs_base && !motion.base))
		return PE_NULL_POINTER;

	struct vec3 pivot = read_vector(motion.pivot, order, 0);
	struct mat4 matrix = mat4_translation(vec3_scale(pivot, -1));

	then(&matrix, mat4_scaling(read_vector(motion.scale, order, 1)));
	if (motion.angles.x != 0)
		then(&matrix, mat4_rotation((struct vec3){ 1, 0, 0 }, motion.angles.x));
	if (motion.angles.y != 0)
		then(&matrix, mat4_rotation((struct vec3){ 0, 1, 0 }, motion.angles.y));
	if (motion.angles.z != 0)
		then(&matrix, mat4_rotation((struct vec3){ 0, 0, 1 }, motion.angles.z));
	then(&matrix, mat4_translation(vec3_add(pivot, read_vector(motion.shift, order, 0))));
	if (motion.base)
		then(&matrix, matrix_from_phigs(motion.base, order));
	return matrix_to_phigs(&matrix, result, order);
}

#define BUILD(order, ...)                \
	PHIGS_INQUIRY(error, NEEDS_OPEN, \
		      build((struct motion){ .pivot = __VA_ARGS__ }, result, order))

void ptranslate3(const Pvec3 *shift, Pint *error, Pmatrix3 result)
{
	BUILD(4, zeros, shift, ones);
}

void ptranslate(const Pvec *shift, Pint *error, Pmatrix result)
{
	BUILD(3, zeros, shift, ones);
}

void pscale3(const Pvec3 *scale, Pint *error, Pmatrix3 result)
{
	BUILD(4, zeros, zeros, scale);
}

void pscale(const Pvec *scale, Pint *error, Pmatrix result)
{
	BUILD(3, zeros, zeros, scale);
}

void protate_x(Pfloat angle, Pint *error, Pmatrix3 result)
{
	BUILD(4, zeros, zeros, ones, { angle, 0, 0 });
}

void protate_y(Pfloat angle, Pint *error, Pmatrix3 result)
{
	BUILD(4, zeros, zeros, ones, { 0, angle, 0 });
}

void protate_z(Pfloat angle, Pint *error, Pmatrix3 result)
{
	BUILD(4, zeros, zeros, ones, { 0, 0, angle });
}

void protate(Pfloat angle, Pint *error, Pmatrix result)
{
	BUILD(3, zeros, zeros, ones, { 0, 0, angle });
}

void pbuild_tran_matrix3(const Ppoint3 *pivot, const Pvec3 *shift, Pfloat x_angle, Pfloat y_angle,
			 Pfloat z_angle, const Pvec3 *scale, Pint *error, Pmatrix3 result)
{
	BUILD(4, pivot, shift, scale, { x_angle, y_angle, z_angle });
}

void pbuild_tran_matrix(const Ppoint *pivot, const Pvec *shift, Pfloat angle, const Pvec *scale,
			Pint *error, Pmatrix result)
{
	BUILD(3, pivot, shift, scale, { 0, 0, angle });
}

void pcompose_tran_matrix3(Pmatrix3 base, const Ppoint3 *pivot, const Pvec3 *shift, Pfloat x_angle,
			   Pfloat y_angle, Pfloat z_angle, const Pvec3 *scale, Pint *error,
			   Pmatrix3 result)
{
	BUILD(4, pivot, shift, scale, { x_angle, y_angle, z_angle }, base, true);
}

void pcompose_tran_matrix(Pmatrix base, const Ppoint *pivot, const Pvec *shift, Pfloat angle,
			  const Pvec *scale, Pint *error, Pmatrix result)
{
	BUILD(3, pivot, shift, scale, { 0, 0, angle }, base, true);
}

static Pint compose(const void *a, const void *b, void *result, size_t order)
{
	if (ANY_NULL(a, b))
		return PE_NULL_POINTER;

	struct mat4 matrix = matrix_from_phigs(b, order);

	then(&matrix, matrix_from_phigs(a, order));
	return matrix_to_phigs(&matrix, result, order);
}

void pcompose_matrix3(Pmatrix3 a, Pmatrix3 b, Pint *error, Pmatrix3 result)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, compose(a, b, result, 4));
}

void pcompose_matrix(Pmatrix a, Pmatrix b, Pint *error, Pmatrix result)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, compose(a, b, result, 3));
}

static Pint transform(const void *point, const void *values, void *result, size_t order)
{
	if (ANY_NULL(point, values, result))
		return PE_NULL_POINTER;

	struct mat4 matrix = matrix_from_phigs(values, order);
	struct vec3 moved = mat4_point(&matrix, read_vector(point, order, 0));

	if (!fits(moved.x) || !fits(moved.y) || !fits(moved.z))
		return PE_ARITHMETIC_ERROR;
	memcpy(result, (Pfloat[]){ (Pfloat)moved.x, (Pfloat)moved.y, (Pfloat)moved.z },
	       (order - 1) * sizeof(Pfloat));
	return 0;
}

void ptran_point3(const Ppoint3 *point, Pmatrix3 matrix, Pint *error, Ppoint3 *result)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, transform(point, matrix, result, 4));
}

void ptran_point(const Ppoint *point, Pmatrix matrix, Pint *error, Ppoint *result)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, transform(point, matrix, result, 3));
}

static Pint orient(const void *origin, const Pvec3 *normal, const void *up, void *result,
		   size_t order)
{
	if (ANY_NULL(origin, normal, up))
		return PE_NULL_POINTER;

	struct vec3 n = read_vector(normal, 4, 0), v = read_vector(up, order, 0);

	if (!isfinite(vec3_length(n) + vec3_length(v)))
		return PE_NOT_FINITE;
	if (vec3_length(n) == 0)
		return PE_BAD_VPN;
	if (vec3_length(v) == 0)
		return PE_BAD_VUP;
	n = vec3_normalize(n);

	struct vec3 u = vec3_cross(vec3_normalize(v), n);

	if (vec3_length(u) < PARALLEL_ANGLE)
		return PE_BAD_VUP_VPN;
	u = vec3_normalize(u);
	v = vec3_cross(n, u);

	struct mat4 matrix = mat4_translation(vec3_scale(read_vector(origin, order, 0), -1));

	then(&matrix, (struct mat4){ { { u.x, u.y, u.z, 0 },
				       { v.x, v.y, v.z, 0 },
				       { n.x, n.y, n.z, 0 },
				       { 0, 0, 0, 1 } } });
	return matrix_to_phigs(&matrix, result, order);
}

void peval_view_ori_matrix3(const Ppoint3 *origin, const Pvec3 *normal, const Pvec3 *up,
			    Pint *error, Pmatrix3 result)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, orient(origin, normal, up, result, 4));
}

void peval_view_ori_matrix(const Ppoint *origin, const Pvec *up, Pint *error, Pmatrix result)
{
	static const Pvec3 normal = { 0, 0, 1 };

	PHIGS_INQUIRY(error, NEEDS_OPEN, orient(origin, &normal, up, result, 3));
}

static Pint check_mapping(const Pview_map3 *map)
{
	const Plimit *window = &map->win;
	const Plimit3 *port = &map->proj_vp;
	Pfloat eye = map->proj_ref_point.z;

	if (map->proj_type != PTYPE_PARAL && map->proj_type != PTYPE_PERSPECT)
		return PE_ENUM_TYPE_INVAL;
	if (window->x_min >= window->x_max || window->y_min >= window->y_max)
		return PE_INVALID_WINDOW;
	if (port->x_min >= port->x_max || port->y_min >= port->y_max || port->z_min > port->z_max)
		return PE_INVALID_VIEWPORT;
	if (port->x_min < 0 || port->y_min < 0 || port->z_min < 0 || port->x_max > 1 ||
	    port->y_max > 1 || port->z_max > 1)
		return PE_BAD_PROJ_VIEWPORT;
	if (map->front_plane == map->back_plane && port->z_min != port->z_max)
		return PE_BAD_PLANES;
	if (map->back_plane > map->front_plane)
		return PE_FRONT_BACK;
	if (eye == map->view_plane)
		return PE_PRP_VIEW_PLANE;
	if (map->proj_type == PTYPE_PERSPECT && eye >= map->back_plane && eye <= map->front_plane)
		return PE_BAD_PRP;
	return 0;
}

/* Takes x and y to the view plane. Depth keeps its order, and w is positive in the volume. */
static struct mat4 projection(const Pview_map3 *map)
{
	struct vec3 eye = read_vector(&map->proj_ref_point, 4, 0);
	double plane = map->view_plane, distance = eye.z - plane;

	if (map->proj_type == PTYPE_PARAL) {
		double x = (eye.x - ((double)map->win.x_min + map->win.x_max) / 2) / distance;
		double y = (eye.y - ((double)map->win.y_min + map->win.y_max) / 2) / distance;

		return (struct mat4){ { { 1, 0, -x, x * plane },
					{ 0, 1, -y, y * plane },
					{ 0, 0, 1, 0 },
					{ 0, 0, 0, 1 } } };
	}

	/* Left unscaled, w is exact in Pfloats, which matters where the eye is near the front. */
	double k = copysign(1, eye.z - map->front_plane);

	return (struct mat4){ { { k * distance, 0, -k * eye.x, k * eye.x * plane },
				{ 0, k * distance, -k * eye.y, k * eye.y * plane },
				{ 0, 0, 0, k },
				{ 0, 0, -k, k * eye.z } } };
}

static double ratio(double to_low, double to_high, double from_low, double from_high)
{
	return to_low == to_high ? 0 : (to_high - to_low) / (from_high - from_low);
}

static Pint map_view(const Pview_map3 *map, void *result, size_t order)
{
	Pint error = map ? check_mapping(map) : PE_NULL_POINTER;

	if (error)
		return error;

	const Plimit *window = &map->win;
	const Plimit3 *port = &map->proj_vp;
	struct mat4 matrix = projection(map);
	double back = mat4_point(&matrix, (struct vec3){ 0, 0, map->back_plane }).z;
	double front = mat4_point(&matrix, (struct vec3){ 0, 0, map->front_plane }).z;

	then(&matrix, mat4_translation((struct vec3){ -window->x_min, -window->y_min, -back }));
	then(&matrix, mat4_scaling((struct vec3){
			      ratio(port->x_min, port->x_max, window->x_min, window->x_max),
			      ratio(port->y_min, port->y_max, window->y_min, window->y_max),
			      ratio(port->z_min, port->z_max, back, front) }));
	then(&matrix, mat4_translation((struct vec3){ port->x_min, port->y_min, port->z_min }));
	return matrix_to_phigs(&matrix, result, order);
}

void peval_view_map_matrix3(const Pview_map3 *map, Pint *error, Pmatrix3 result)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, map_view(map, result, 4));
}

static Pint map_flat_view(const Pview_map *map, Pmatrix result)
{
	if (!map)
		return PE_NULL_POINTER;

	const Plimit *port = &map->proj_vp;
	Pview_map3 solid = {
		.win = map->win,
		.proj_vp = { port->x_min, port->x_max, port->y_min, port->y_max, 0, 1 },
		.proj_ref_point.z = 1,
		.front_plane = 1,
	};

	return map_view(&solid, result, 3);
}

void peval_view_map_matrix(const Pview_map *map, Pint *error, Pmatrix result)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, map_flat_view(map, result));
}
