#include "viewer/exhibit/extent.h"

#include "scene/traverse.h"

/* Placements can multiply vertices without bound. Past this many, meshes count as their boxes. */
#define VERTEX_BUDGET 30000000

/* Of the whole box: so small a model is a dot, and so near the origin is there but for rounding. */
#define DOT_SHARE 0.01
#define ORIGIN_SHARE 1e-6
/* Among fewer, a point at the origin is as likely to be meant as any other. */
#define MIN_CLOUD 100

struct reach {
	double radius_squared, girth_squared;
};

struct search {
	struct mat4 to_center;
	struct reach reach;
	size_t budget;
};

static void reach_for(struct reach *reach, const struct mat4 *matrix, struct vec3 point)
{
	struct vec3 at = mat4_point(matrix, point);
	double girth_squared = at.x * at.x + at.z * at.z;

	reach->girth_squared = MAX(reach->girth_squared, girth_squared);
	reach->radius_squared = MAX(reach->radius_squared, girth_squared + at.y * at.y);
}

static void visit(void *context, const struct traversed_mesh *found)
{
	struct search *search = context;
	const struct mesh *mesh = found->mesh;
	struct mat4 matrix = mat4_multiply(&search->to_center, found->matrix);
	struct reach with_box = search->reach;

	for (int i = 0; i < 8 && mesh->vertex_count > 0; i++)
		reach_for(&with_box, &matrix, box_corner(&mesh->bounds, i));
	if (with_box.radius_squared == search->reach.radius_squared &&
	    with_box.girth_squared == search->reach.girth_squared)
		return;
	if (mesh->vertex_count > search->budget) {
		search->reach = with_box;
		return;
	}
	search->budget -= mesh->vertex_count;
	for (size_t i = 0; i < mesh->vertex_count; i++)
		reach_for(&search->reach, &matrix, vec3_widen(mesh->positions[i]));
}

struct extent extent_of_box(const struct box *box)
{
	struct vec3 size = vec3_sub(box->max, box->min);

	return (struct extent){ *box, box_radius(box), hypot(size.x, size.z) / 2 };
}

bool extent_tighten(struct extent *extent, const struct network *network, struct error *error)
{
	struct search search = {
		.to_center = mat4_translation(vec3_scale(box_center(&extent->box), -1)),
		.budget = VERTEX_BUDGET,
	};

	if (!traverse_by_default(network, visit, &search, error))
		return false;
	extent->radius = sqrt(search.reach.radius_squared);
	extent->girth = sqrt(search.reach.girth_squared);
	return true;
}

struct stray_search {
	double whole; /* The longest side of the box. */
	struct box rest;
	size_t kept, at_origin;
};

static bool is_dot(const struct stray_search *search)
{
	return search->kept == 0 || box_longest_side(&search->rest) < DOT_SHARE * search->whole;
}

/* An ordinary model soon outgrows a dot, and then costs no more. */
static void gather_rest(void *context, const struct traversed_mesh *found)
{
	struct stray_search *search = context;
	const struct mesh *mesh = found->mesh;
	size_t corners = (size_t)mesh->primitive_count * mesh->kind;

	for (size_t i = 0;
	     i < corners && is_dot(search) && search->kept + search->at_origin < VERTEX_BUDGET;
	     i++) {
		struct vec3 at =
			mat4_point(found->matrix, vec3_widen(mesh->positions[mesh_index(mesh, i)]));

		if (mesh->kind == MESH_POINTS && vec3_length(at) < ORIGIN_SHARE * search->whole) {
			search->at_origin++;
		} else {
			box_add_point(&search->rest, at);
			search->kept++;
		}
	}
}

bool extent_drop_strays(struct box *box, const struct network *network)
{
	struct stray_search search = { box_longest_side(box), box_empty(), 0, 0 };

	if (!traverse_by_default(network, gather_rest, &search, &(struct error){ 0 }) ||
	    !is_dot(&search) || search.kept + search.at_origin >= VERTEX_BUDGET ||
	    search.kept < (search.at_origin > 0 ? MIN_CLOUD : 1))
		return false;
	*box = search.rest;
	return true;
}
