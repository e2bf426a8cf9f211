/* Reads and checks the primitives with data. */
#include "phigs/primitives/data.h"

#include "geom/fill.h"

/* Whether the flags and the sizes are fit to go on with. */
static Pint check_head(Pelem_type type, const struct data_head *head)
{
	bool is_lines = type == PELEM_POLYLINE_SET3_DATA;

	if (head->facet_flag < 0 || head->facet_flag > (is_lines ? 0 : PFACET_COLOUR_NORMAL))
		return PE_BAD_FACET_FLAG;
	if (head->edge_flag < 0 || head->edge_flag > (is_lines ? 0 : PEDGE_VISIBILITY))
		return PE_BAD_EDGE_FLAG_INFO;
	if (head->vertex_flag < 0 ||
	    head->vertex_flag > (is_lines ? PVERT_COORD_COLOUR : PVERT_COORD_COLOUR_NORMAL))
		return PE_BAD_VERT_FLAG;
	if (head->columns < 0 || head->rows < 0)
		return PE_BAD_NUM_VTX_LT_0;
	if (head->set_count < 0 || head->list_count < 0)
		return PE_LENGTH_LT_0;
	if (MAX(head->set_count, head->list_count) > ELEMENT_MAX_VALUES ||
	    (int64_t)head->columns * head->rows > ELEMENT_MAX_VALUES / 3)
		return PE_EL_TOO_LARGE;
	if (type != PELEM_QUAD_MESH3_DATA && head->rows != 1)
		return PE_BAD_CONTENT;
	return (head->facet_flag | head->vertex_flag) & HAS_COLOR ? check_color_model(head->model)
								  : 0;
}

void draft_data_head(struct draft *draft, const struct data_head *head)
{
	if (draft_fail(draft, check_head(draft->type, head)))
		draft_ints(draft, head, sizeof(*head) / sizeof(Pint));
}

int64_t data_facet_count(Pelem_type type, const struct data_head *head)
{
	switch (type) {
	case PELEM_FILL_AREA_SET3_DATA:
		return 1;
	case PELEM_SET_OF_FILL_AREA_SET3_DATA:
		return head->set_count;
	case PELEM_TRI_STRIP3_DATA:
		return MAX(head->columns, 2) - 2;
	case PELEM_QUAD_MESH3_DATA:
		return (int64_t)(MAX(head->columns, 1) - 1) * (MAX(head->rows, 1) - 1);
	default:
		return 0;
	}
}

int64_t data_edge_count(Pelem_type type, const struct data_head *head, int64_t corners)
{
	if (head->edge_flag == PEDGE_NONE)
		return 0;
	if (type == PELEM_TRI_STRIP3_DATA)
		return MAX(2 * (int64_t)head->columns - 3, 0);
	return type == PELEM_QUAD_MESH3_DATA ? 2 * (int64_t)head->columns * head->rows : corners;
}

static struct items read_items(struct reader *reader, int64_t count, Pint flag, Pint model,
			       size_t position_reals)
{
	struct items items = { (size_t)count, flag, model, position_reals,
			       .stride = position_reals };

	if (flag & HAS_COLOR && model == PINDIRECT)
		items.indices = read_ints(reader, count);
	else if (flag & HAS_COLOR)
		items.stride += 3;
	if (flag & HAS_NORMAL)
		items.stride += 3;
	items.reals = read_reals(reader, count * (int64_t)items.stride);
	return items;
}

Pint data_parse(const struct element_kind *kind, const struct fields *fields, struct data *data)
{
	struct reader reader = { .rest = *fields };
	const Pint *first = read_ints(&reader, sizeof(data->head) / sizeof(Pint));
	const struct data_head *head = &data->head;

	*data = (struct data){ .type = kind->type };
	if (!first)
		return PE_BAD_CONTENT;
	memcpy(&data->head, first, sizeof(data->head));

	Pint error = check_head(kind->type, head);

	if (error)
		return error;
	data->sets = read_ends(&reader, head->set_count);
	data->lists = read_ends(&reader, head->list_count);

	Pint corners = ends_total(data->lists);

	if (kind->type == PELEM_SET_OF_FILL_AREA_SET3_DATA) {
		data->indices = read_ints(&reader, corners);
		reader.overran |= ends_total(data->sets) != head->list_count;
	} else if (kind->type == PELEM_FILL_AREA_SET3_DATA ||
		   kind->type == PELEM_POLYLINE_SET3_DATA) {
		reader.overran |= corners != head->columns;
	}
	data->edges = read_ints(&reader, data_edge_count(kind->type, head, corners));
	data->facets = read_items(&reader, data_facet_count(kind->type, head), head->facet_flag,
				  head->model, 0);
	data->vertices = read_items(&reader, (int64_t)head->columns * head->rows, head->vertex_flag,
				    head->model, 3);
	return reader_end(&reader);
}

static Pint data_check(const struct element_kind *kind, const struct fields *fields)
{
	struct data data;
	Pint error = data_parse(kind, fields, &data);

	if (error)
		return error;
	for (Pint i = 0; data.indices && i < ends_total(data.lists); i++) {
		if (data.indices[i] < 0 || data.indices[i] >= data.head.columns)
			return PE_BAD_VERT_INDX;
	}
	return 0;
}

/* clang-format off */
#define WITH_DATA(...)                                                                        \
	PRIMITIVE(POLYLINE_SET3_DATA, polyline_set3_data, data, __VA_ARGS__),                 \
	PRIMITIVE(FILL_AREA_SET3_DATA, fill_area_set3_data, data, __VA_ARGS__),               \
	PRIMITIVE(SET_OF_FILL_AREA_SET3_DATA, set_of_fill_area_set3_data, data, __VA_ARGS__), \
	PRIMITIVE(TRI_STRIP3_DATA, tri_strip3_data, data, __VA_ARGS__),                       \
	PRIMITIVE(QUAD_MESH3_DATA, quad_mesh3_data, data, __VA_ARGS__)
/* clang-format on */

extern const struct element_kind data_kinds[];

/* Indices need the colour table, which only a generated record is given. */
static const struct element_kind *data_variant(const struct element_kind *kind,
					       const struct fields *fields)
{
	static const struct element_kind generated[] = { WITH_DATA(RECORD_GENERATED,
								   .dimensions = 3) };
	struct data_head head;

	memcpy(&head, fields->ints, sizeof(head));
	if ((head.facet_flag | head.vertex_flag) & HAS_COLOR && head.model == PINDIRECT)
		return &generated[kind - data_kinds];
	return kind;
}

const struct element_kind data_kinds[] = {
	WITH_DATA(RECORD_PRIMITIVE, .dimensions = 3, .variant = data_variant),
	{ .check = NULL },
};

bool geometric_normal(const Pfloat *const axes[3], size_t stride, size_t count, Pvec3 *normal)
{
	struct vec3 side = { 0 };

	for (size_t i = 1; i < count; i++) {
		struct vec3 point = { axes[0][i * stride], axes[1][i * stride],
				      axes[2][i * stride] };
		struct vec3 to = vec3_normalize(
			vec3_sub(point, (struct vec3){ *axes[0], *axes[1], *axes[2] }));
		struct vec3 cross = vec3_cross(side, to);

		if (vec3_length(cross) > FILL_IN_LINE_SINE) {
			struct vec3f unit = vec3_narrow(vec3_normalize(cross));

			*normal = (Pvec3){ unit.x, unit.y, unit.z };
			return true;
		}
		if (vec3_length(side) == 0)
			side = to;
	}
	return false;
}
