/* The utilities that make view orientation and mapping matrices, in double precision. */
#include "phigs/fortran/fortran.h"
#include "phigs/matrices/matrix.h"
#include "phigs/state.h"

/* Up and normal vectors closer than this, in radians, are parallel within a Pfloat's rounding. */
#define PARALLEL_ANGLE (2 * FLT_EPSILON)

static Pint orient(const void *origin, const Pvec3 *normal, const void *up, void *result,
		   size_t order)
{
	if (ANY_NULL(origin, normal, up))
		return PE_NULL_POINTER;

	struct vec3 n = vector_from_phigs(normal, 4, 0), v = vector_from_phigs(up, order, 0);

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

	struct mat4 matrix = mat4_translation(vec3_scale(vector_from_phigs(origin, order, 0), -1));

	matrix_then(&matrix, (struct mat4){ { { u.x, u.y, u.z, 0 },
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
	struct vec3 eye = vector_from_phigs(&map->proj_ref_point, 4, 0);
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

	matrix_then(&matrix,
		    mat4_translation((struct vec3){ -window->x_min, -window->y_min, -back }));
	matrix_then(&matrix, mat4_scaling((struct vec3){
				     ratio(port->x_min, port->x_max, window->x_min, window->x_max),
				     ratio(port->y_min, port->y_max, window->y_min, window->y_max),
				     ratio(port->z_min, port->z_max, back, front) }));
	matrix_then(&matrix,
		    mat4_translation((struct vec3){ port->x_min, port->y_min, port->z_min }));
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

FORTRAN(pevmm3, const Plimit *window, const Plimit3 *viewport, const Pproj_type *type,
	const Pfloat *x, const Pfloat *y, const Pfloat *z, const Pfloat *plane, const Pfloat *back,
	const Pfloat *front, Pint *error, Pfloat *result)
{
	Pview_map3 map = { *window, *viewport, *type, { *x, *y, *z }, *plane, *back, *front };
	Pmatrix3 rows;

	peval_view_map_matrix3(&map, error, rows);
	if (!*error)
		fortran_transpose((Pfloat *)rows, result, 4);
}

FORTRAN(pevmm, const Plimit *window, const Plimit *viewport, Pint *error, Pfloat *result)
{
	Pmatrix rows;

	peval_view_map_matrix(&(Pview_map){ *window, *viewport }, error, rows);
	if (!*error)
		fortran_transpose((Pfloat *)rows, result, 3);
}
