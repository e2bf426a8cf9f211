/* The primitives with data in FORTRAN, which has an array for each kind of value. */
#include "phigs/fortran/fortran.h"
#include "phigs/primitives/data.h"
#include "phigs/state.h"

/* The arrays of the facets, or of the vertices. A position may lack z. */
struct arrays {
	const Pfloat *position[3];
	const Pint *indices;
	const Pfloat *components, *normal[3];
};

struct call {
	Pint facet_flag, edge_flag, vertex_flag, model, per_color;
	struct arrays facets, vertices;
	const Pint *edges;
};

/* An application's own data may come with each facet and vertex. It is not kept. */
#define UNUSED __attribute__((unused))
#define FLAGS                                                                                      \
	const Pint *facet_flag, const Pint *edge_flag, const Pint *vertex_flag, const Pint *model, \
		const Pint *per_color
#define EXTRAS(of)                                                                               \
	const Pint *of##_indices, const Pfloat *of##_components, const Pfloat *of##_nx,          \
		const Pfloat *of##_ny, const Pfloat *of##_nz, UNUSED const Pint *of##_own_count, \
		UNUSED const Pfloat *of##_own
#define ARRAYS(of, x, y, z)                                 \
	{                                                   \
		{ x, y, z }, of##_indices, of##_components, \
		{                                           \
			of##_nx, of##_ny, of##_nz           \
		}                                           \
	}
#define CALL(z)                                                                         \
	&(struct call)                                                                  \
	{                                                                               \
		*facet_flag, *edge_flag, *vertex_flag, *model, *per_color,              \
			ARRAYS(facet, NULL, NULL, NULL), ARRAYS(vertex, x, y, z), edges \
	}

/* FORTRAN counts through the choices of colour, normal and own data: none, one, two, all. */
static Pint flag_for_c(Pint flag)
{
	static const Pint flags[] = { 0,
				      HAS_COLOR,
				      HAS_NORMAL,
				      0,
				      HAS_COLOR | HAS_NORMAL,
				      HAS_COLOR,
				      HAS_NORMAL,
				      HAS_COLOR | HAS_NORMAL };

	return (size_t)flag < ARRAY_LENGTH(flags) ? flags[flag] : -1;
}

static struct draft *begin(Pelem_type type, const struct call *call, struct data_head *head)
{
	struct draft *draft = element_begin(type);

	head->facet_flag = flag_for_c(call->facet_flag);
	head->edge_flag = call->edge_flag;
	head->vertex_flag = flag_for_c(call->vertex_flag);
	head->model = call->model;
	draft_data_head(draft, head);
	return draft;
}

static void draft_arrays(struct draft *draft, const struct call *call, const struct arrays *arrays,
			 Pint flag, int64_t count)
{
	for (int64_t i = 0; i < count && !draft->error; i++) {
		for (size_t axis = 0; arrays->position[0] && axis < 3; axis++)
			draft_real(draft, arrays->position[axis] ? arrays->position[axis][i] : 0);
		if (flag & HAS_COLOR)
			draft_fortran_color(draft, call->model, call->per_color, arrays->indices,
					    arrays->components, (size_t)i);
		for (size_t axis = 0; flag & HAS_NORMAL && axis < 3; axis++)
			draft_real(draft, arrays->normal[axis][i]);
	}
}

static void end(struct draft *draft, const struct call *call, const struct data_head *head,
		Pint corners)
{
	if (!draft->error) {
		draft_ints(draft, call->edges, data_edge_count(draft->type, head, corners));
		draft_arrays(draft, call, &call->facets, head->facet_flag,
			     data_facet_count(draft->type, head));
		draft_arrays(draft, call, &call->vertices, head->vertex_flag,
			     (int64_t)head->columns * head->rows);
	}
	element_end(draft);
}

static Pint last_end(const Pint *ends, Pint count)
{
	return count > 0 && count <= ELEMENT_MAX_VALUES ? ends[count - 1] : 0;
}

static void put_lists(Pelem_type type, const struct call *call, Pint count, const Pint *ends)
{
	struct data_head head = { .columns = last_end(ends, count),
				  .rows = 1,
				  .list_count = count };
	struct draft *draft = begin(type, call, &head);

	end(draft, call, &head, draft_ends(draft, ends, count));
}

static void put_grid(Pelem_type type, const struct call *call, Pint columns, Pint rows)
{
	struct data_head head = { .columns = columns, .rows = rows };

	end(begin(type, call, &head), call, &head, 0);
}

FORTRAN(ppls3c, const Pint *vertex_flag, const Pint *model, const Pint *per_color,
	const Pint *count, const Pint *ends, const Pfloat *x, const Pfloat *y, const Pfloat *z,
	const Pint *indices, const Pfloat *components)
{
	struct call call = {
		0,	0,	    *vertex_flag,
		*model, *per_color, .vertices = { { x, y, z }, indices, .components = components }
	};

	put_lists(PELEM_POLYLINE_SET3_DATA, &call, *count, ends);
}

FORTRAN(pfas3d, FLAGS, EXTRAS(facet), const Pint *count, const Pint *ends, const Pint *edges,
	const Pfloat *x, const Pfloat *y, const Pfloat *z, EXTRAS(vertex))
{
	put_lists(PELEM_FILL_AREA_SET3_DATA, CALL(z), *count, ends);
}

FORTRAN(pfasd, FLAGS, EXTRAS(facet), const Pint *count, const Pint *ends, const Pint *edges,
	const Pfloat *x, const Pfloat *y, EXTRAS(vertex))
{
	put_lists(PELEM_FILL_AREA_SET3_DATA, CALL(NULL), *count, ends);
}

FORTRAN(ptst3d, FLAGS, const Pint *count, EXTRAS(facet), const Pint *edges, const Pfloat *x,
	const Pfloat *y, const Pfloat *z, EXTRAS(vertex))
{
	put_grid(PELEM_TRI_STRIP3_DATA, CALL(z), *count, 1);
}

FORTRAN(ptstd, FLAGS, const Pint *count, EXTRAS(facet), const Pint *edges, const Pfloat *x,
	const Pfloat *y, EXTRAS(vertex))
{
	put_grid(PELEM_TRI_STRIP3_DATA, CALL(NULL), *count, 1);
}

FORTRAN(pqm3d, FLAGS, const Pint *columns, const Pint *rows, EXTRAS(facet), const Pint *edges,
	const Pfloat *x, const Pfloat *y, const Pfloat *z, EXTRAS(vertex))
{
	put_grid(PELEM_QUAD_MESH3_DATA, CALL(z), *columns, *rows);
}

FORTRAN(pqmd, FLAGS, const Pint *columns, const Pint *rows, EXTRAS(facet), const Pint *edges,
	const Pfloat *x, const Pfloat *y, EXTRAS(vertex))
{
	put_grid(PELEM_QUAD_MESH3_DATA, CALL(NULL), *columns, *rows);
}

FORTRAN(psfas3, FLAGS, const Pint *set_count, EXTRAS(facet), const Pint *set_ends,
	const Pint *list_ends, const Pint *indices, const Pint *edges, const Pint *vertex_count,
	const Pfloat *x, const Pfloat *y, const Pfloat *z, EXTRAS(vertex))
{
	const struct call *call = CALL(z);
	struct data_head head = {
		.columns = *vertex_count, 1, *set_count, last_end(set_ends, *set_count)
	};
	struct draft *draft = begin(PELEM_SET_OF_FILL_AREA_SET3_DATA, call, &head);
	Pint corners = draft_ends(draft, list_ends, draft_ends(draft, set_ends, *set_count));

	for (Pint i = 0; i < corners; i++)
		draft_int(draft, MAX(indices[i], 0) - 1);
	end(draft, call, &head, corners);
}

static Pint compute_normal(struct ends lists, const Pfloat *x, const Pfloat *y, const Pfloat *z,
			   Pvec3 *normal)
{
	for (Pint i = 0; i < lists.count; i++) {
		Pint start = list_start(lists, i);

		if (lists.after[i] < start)
			return PE_LENGTH_LT_0;
		if (geometric_normal((const Pfloat *[]){ x + start, y + start, z + start }, 1,
				     (size_t)list_length(lists, i), normal))
			return 0;
	}
	return PE_DEGEN_FAS;
}

FORTRAN(pcfan3, const Pint *count, const Pint *ends, const Pfloat *x, const Pfloat *y,
	const Pfloat *z, Pint *error, Pfloat *nx, Pfloat *ny, Pfloat *nz)
{
	Pvec3 normal = { 0 };

	PHIGS_INQUIRY(error, NEEDS_OPEN,
		      compute_normal((struct ends){ ends, *count }, x, y, z, &normal));
	*nx = normal.delta_x;
	*ny = normal.delta_y;
	*nz = normal.delta_z;
}
