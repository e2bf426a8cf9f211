/* The element table's rows for all but primitives: how each is checked, expanded and unpacked. */
#include "phigs/attributes/attributes.h"

#include <math.h>

#include "phigs/answer.h"
#include "phigs/aspects.h"
#include "phigs/fortran/fortran.h"
#include "phigs/matrices/matrix.h"

/* Light indices that the core has a bit for. */
#define LIGHT_BITS 32

struct rule {
	Pint low, high, error; /* With no error, any value will do. */
};

struct attribute {
	size_t ints, reals;   /* Where their number is fixed. */
	struct rule rules[2]; /* For the first integers. */
	enum element_type target;
	int32_t (*map)(Pint value);
	float (*scale)(Pfloat value);
	size_t dimension; /* Of a matrix or a half-space. */
};

static const struct attribute *attribute_of(const struct record *record)
{
	return record_kind(record)->details;
}

/* Clearing the whole of a struct element would cost more than all the rest. */
#define EMIT(expansion, element_type, member, ...)                 \
	do {                                                       \
		struct element emitted;                            \
                                                                   \
		emitted.type = element_type;                       \
		emitted.member = __VA_ARGS__;                      \
		(expansion)->emit((expansion)->context, &emitted); \
	} while (0)

/* Elements of a fixed size. Pelem_data has their integers and then their reals. */

static Pint check_fixed(const struct element_kind *kind, const struct fields *fields)
{
	const struct attribute *attribute = kind->details;

	if (fields->int_count != attribute->ints || fields->real_count != attribute->reals)
		return PE_BAD_CONTENT;
	for (size_t i = 0; i < fields->int_count; i++) {
		const struct rule *rule = &attribute->rules[i];

		if (rule->error && (fields->ints[i] < rule->low || fields->ints[i] > rule->high))
			return rule->error;
	}
	return 0;
}

static void unpack_fixed(const struct element_kind *kind, const struct fields *fields, Pstore store,
			 Pelem_data *data)
{
	(void)kind, (void)store;
	memcpy(mempcpy(data, fields->ints, fields->int_count * sizeof(Pint)), fields->reals,
	       fields->real_count * sizeof(Pfloat));
}

static int32_t is_nonzero(Pint value)
{
	return value != 0;
}

static void expand_integer(const struct record *record, const struct expansion *expansion)
{
	const struct attribute *attribute = attribute_of(record);
	Pint value = record_fields(record).ints[0];

	EMIT(expansion, attribute->target, integer, attribute->map ? attribute->map(value) : value);
}

static void expand_real(const struct record *record, const struct expansion *expansion)
{
	const struct attribute *attribute = attribute_of(record);
	Pfloat value = record_fields(record).reals[0];

	EMIT(expansion, attribute->target, real,
	     attribute->scale ? attribute->scale(value) : value);
}

static void expand_color_index(const struct record *record, const struct expansion *expansion)
{
	EMIT(expansion, attribute_of(record)->target, color,
	     color_from_index(record_fields(record).ints[0]));
}

static void expand_up(const struct record *record, const struct expansion *expansion)
{
	const Pfloat *up = record_fields(record).reals;

	EMIT(expansion, attribute_of(record)->target, pair,
	     (struct pair){ up[0], up[0] == 0 && up[1] == 0 ? 1 : up[1] });
}

static void expand_alignment(const struct record *record, const struct expansion *expansion)
{
	const Pint *ints = record_fields(record).ints;

	EMIT(expansion, attribute_of(record)->target, alignment,
	     (struct alignment){ ints[0], ints[1] });
}

static void expand_pattern_size(const struct record *record, const struct expansion *expansion)
{
	const Pfloat *size = record_fields(record).reals;

	if (size[0] != 0 && size[1] != 0)
		EMIT(expansion, ELEMENT_PATTERN_SIZE, pair,
		     (struct pair){ fabsf(size[0]), fabsf(size[1]) });
}

static struct vec3f vector_at(const Pfloat *reals, size_t dimension)
{
	return (struct vec3f){ reals[0], reals[1], dimension == 3 ? reals[2] : 0 };
}

static void expand_pattern_frame(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);
	bool has_vectors = fields.real_count > 2;
	struct pattern_frame frame = { vector_at(fields.reals, has_vectors ? 3 : 2),
				       { 1, 0, 0 },
				       { 0, 1, 0 } };

	if (has_vectors) {
		frame.across = vector_at(fields.reals + 3, 3);
		frame.up = vector_at(fields.reals + 6, 3);
	}
	if (vec3_length(vec3_cross(vec3_widen(frame.across), vec3_widen(frame.up))) > 0)
		EMIT(expansion, ELEMENT_PATTERN_FRAME, pattern_frame, frame);
}

static void expand_approximation(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);

	EMIT(expansion, attribute_of(record)->target, approximation,
	     (struct approximation){ fields.ints[0], fields.reals[0],
				     fields.reals[fields.real_count - 1] });
}

static void expand_source(const struct record *record, const struct expansion *expansion)
{
	static const enum element_type aspects[] = {
		[PASPECT_LINETYPE] = ELEMENT_LINE_TYPE,
		[PASPECT_LINEWIDTH] = ELEMENT_LINE_WIDTH,
		[PASPECT_LINE_COLR_IND] = ELEMENT_LINE_COLOR,
		[PASPECT_MARKER_TYPE] = ELEMENT_MARKER_TYPE,
		[PASPECT_MARKER_SIZE] = ELEMENT_MARKER_SIZE,
		[PASPECT_MARKER_COLR_IND] = ELEMENT_MARKER_COLOR,
		[PASPECT_TEXT_FONT] = ELEMENT_TEXT_FONT,
		[PASPECT_TEXT_PREC] = ELEMENT_TEXT_PRECISION,
		[PASPECT_CHAR_EXPAN] = ELEMENT_TEXT_EXPANSION,
		[PASPECT_CHAR_SPACE] = ELEMENT_TEXT_SPACING,
		[PASPECT_TEXT_COLR_IND] = ELEMENT_TEXT_COLOR,
		[PASPECT_INT_STYLE] = ELEMENT_STYLE,
		[PASPECT_INT_STYLE_IND] = ELEMENT_STYLE_INDEX,
		[PASPECT_INT_COLR_IND] = ELEMENT_COLOR,
		[PASPECT_EDGE_FLAG] = ELEMENT_EDGES_VISIBLE,
		[PASPECT_EDGETYPE] = ELEMENT_EDGE_TYPE,
		[PASPECT_EDGEWIDTH] = ELEMENT_EDGE_WIDTH,
		[PASPECT_EDGE_COLR_IND] = ELEMENT_EDGE_COLOR,
		[PASPECT_LINE_SHAD_METH] = ELEMENT_LINE_SHADING,
		[PASPECT_INT_SHAD_METH] = ELEMENT_SHADING,
		[PASPECT_REFL_PROPS] = ELEMENT_MATERIAL,
		[PASPECT_INT_REFL_EQN] = ELEMENT_REFLECTANCE,
		[PASPECT_BACK_INT_STYLE] = ELEMENT_BACK_STYLE,
		[PASPECT_BACK_INT_STYLE_IND] = ELEMENT_BACK_STYLE_INDEX,
		[PASPECT_BACK_INT_COLR] = ELEMENT_BACK_COLOR,
		[PASPECT_BACK_INT_SHAD_METH] = ELEMENT_BACK_SHADING,
		[PASPECT_BACK_REFL_PROPS] = ELEMENT_BACK_MATERIAL,
		[PASPECT_BACK_INT_REFL_EQN] = ELEMENT_BACK_REFLECTANCE,
		[PASPECT_CURVE_APPROX_CRIT] = ELEMENT_CURVE_APPROXIMATION,
		[PASPECT_SURF_APPROX_CRIT] = ELEMENT_SURFACE_APPROXIMATION,
	};
	const Pint *ints = record_fields(record).ints;

	EMIT(expansion, ELEMENT_ASPECT_SOURCE, source,
	     (struct aspect_source){ aspects[ints[0]], ints[1] == PASF_BUNDLED });
}

/* Transformations: a composition type if it is local, and the matrix by columns. */

static void expand_matrix(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);
	size_t order = attribute_of(record)->dimension + 1;
	Pfloat rows[16];

	fortran_transpose(fields.reals, rows, order);
	if (fields.int_count == 0)
		EMIT(expansion, ELEMENT_GLOBAL_TRANSFORM, matrix, matrix_from_phigs(rows, order));
	else
		EMIT(expansion, ELEMENT_LOCAL_TRANSFORM, transform,
		     (struct local_transform){ matrix_from_phigs(rows, order),
					       (enum composition)fields.ints[0] });
}

static void unpack_matrix(const struct element_kind *kind, const struct fields *fields,
			  Pstore store, Pelem_data *data)
{
	const struct attribute *attribute = kind->details;
	struct fields by_rows = *fields;
	Pfloat rows[16];

	fortran_transpose(fields->reals, rows, attribute->dimension + 1);
	by_rows.reals = rows;
	unpack_fixed(kind, &by_rows, store, data);
}

/* Clipping volumes: the operator and the count; then a point and a normal for each half-space. */

static Pint check_volume(const struct element_kind *kind, const struct fields *fields)
{
	const struct attribute *attribute = kind->details;

	return fields->int_count == 2 && fields->ints[1] >= 0 &&
			       fields->real_count ==
				       2 * attribute->dimension * (size_t)fields->ints[1]
		       ? 0
		       : PE_BAD_CONTENT;
}

/* As the standard has it, a volume that cannot be honoured whole is ignored. */
static void expand_volume(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);
	size_t dimension = attribute_of(record)->dimension;
	struct clip_volume volume = { .intersect = fields.ints[0] == PMC_INTERSECT,
				      .count = (uint32_t)fields.ints[1] };

	if ((!volume.intersect && fields.ints[0] != PMC_REPLACE) || volume.count > CLIP_MAX_PLANES)
		return;
	for (size_t i = 0; i < volume.count; i++) {
		const Pfloat *reals = fields.reals + 2 * dimension * i;

		volume.planes[i].point = vector_at(reals, dimension);
		volume.planes[i].normal = vector_at(reals + dimension, dimension);
		if (vec3_length(vec3_widen(volume.planes[i].normal)) == 0)
			return;
	}
	EMIT(expansion, ELEMENT_CLIP_VOLUME, clip, volume);
}

static void unpack_volume(const struct element_kind *kind, const struct fields *fields,
			  Pstore store, Pelem_data *data)
{
	void *reals = pstore_copy(store, fields->reals, fields->real_count, sizeof(Pfloat));

	if (kind->type == PELEM_MODEL_CLIP_VOL3) {
		data->model_clip3.op = fields->ints[0];
		data->model_clip3.half_spaces = (Phalf_space_list3){ fields->ints[1], reals };
	} else {
		data->model_clip.op = fields->ints[0];
		data->model_clip.half_spaces = (Phalf_space_list){ fields->ints[1], reals };
	}
}

static void expand_restore(const struct record *record, const struct expansion *expansion)
{
	(void)record;
	EMIT(expansion, ELEMENT_RESTORE_CLIP_VOLUME, integer, 0);
}

/* Name sets. As the standard has it, a name out of range is kept and has no effect. */

static Pint_list stored_ints(Pstore store, const Pint *ints, size_t count)
{
	return (Pint_list){ (Pint)count, pstore_copy(store, ints, count, sizeof(*ints)) };
}

static Pint check_names(const struct element_kind *kind, const struct fields *fields)
{
	(void)kind;
	return fields->real_count == 0 ? 0 : PE_BAD_CONTENT;
}

static void expand_names(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);
	struct name_set names = { 0 };

	for (size_t i = 0; i < fields.int_count; i++)
		name_set_add(&names, fields.ints[i]);
	EMIT(expansion, attribute_of(record)->target, names, names);
}

static void unpack_names(const struct element_kind *kind, const struct fields *fields, Pstore store,
			 Pelem_data *data)
{
	(void)kind;
	data->names = stored_ints(store, fields->ints, fields->int_count);
}

/* Light source state: how many lights go on, how many go off, and then those two lists. */

static Pint check_lights(const struct element_kind *kind, const struct fields *fields)
{
	const Pint *ints = fields->ints;

	(void)kind;
	if (fields->int_count < 2 || fields->real_count > 0 || ints[0] < 0 || ints[1] < 0 ||
	    fields->int_count != 2 + (size_t)ints[0] + (size_t)ints[1])
		return PE_BAD_CONTENT;
	for (size_t i = 2; i < fields->int_count; i++) {
		if (ints[i] < 1)
			return PE_ENTRY_LT_1;
	}

	size_t on_count = (size_t)ints[0];
	Pint *on = alloc_copy(ints + 2, on_count, sizeof(*on));
	bool shared = false;

	qsort(on, on_count, sizeof(*on), compare_ints);
	for (size_t i = 2 + on_count; i < fields->int_count && !shared; i++)
		shared = bsearch(&ints[i], on, on_count, sizeof(*on), compare_ints);
	free(on);
	return shared ? PE_DUP_ENTRY : 0;
}

static uint32_t light_bits(const Pint *lights, Pint count)
{
	uint32_t bits = 0;

	for (Pint i = 0; i < count; i++)
		bits |= lights[i] < LIGHT_BITS ? 1U << lights[i] : 0;
	return bits;
}

static void expand_lights(const struct record *record, const struct expansion *expansion)
{
	const Pint *ints = record_fields(record).ints;

	EMIT(expansion, ELEMENT_LIGHT_STATE, lights,
	     (struct light_state){ light_bits(ints + 2, ints[0]),
				   light_bits(ints + 2 + ints[0], ints[1]) });
}

static void unpack_lights(const struct element_kind *kind, const struct fields *fields,
			  Pstore store, Pelem_data *data)
{
	const Pint *ints = fields->ints;

	(void)kind;
	data->lss.activation = stored_ints(store, ints + 2, (size_t)ints[0]);
	data->lss.deactivation = stored_ints(store, ints + 2 + ints[0], (size_t)ints[1]);
}

/* Colours, and reflectance properties, which end with one. */

/* How many reals come before the colour's; negative if there is no colour. */
static int64_t reals_before_color(const struct fields *fields)
{
	if (fields->int_count < 2 || fields->int_count != (fields->ints[0] == PINDIRECT ? 3 : 2) ||
	    fields->ints[1] != (is_color_model(fields->ints[0]) ? 3 : 0))
		return -1;
	return (int64_t)fields->real_count - fields->ints[1];
}

static Pgcolr color_of(const struct fields *fields)
{
	Pgcolr color = { .type = fields->ints[0] };

	if (color.type == PINDIRECT)
		color.val.ind = fields->ints[2];
	else if (is_color_model(color.type))
		memcpy(&color.val.general, fields->reals + fields->real_count - 3,
		       sizeof(color.val.general));
	return color;
}

static Pint check_color(const struct element_kind *kind, const struct fields *fields)
{
	(void)kind;
	return reals_before_color(fields) == 0 ? 0 : PE_BAD_CONTENT;
}

static void expand_color(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);
	Pgcolr color = color_of(&fields);

	EMIT(expansion, attribute_of(record)->target, color, color_from_gcolr(&color));
}

static void unpack_color(const struct element_kind *kind, const struct fields *fields, Pstore store,
			 Pelem_data *data)
{
	(void)kind, (void)store;
	data->colr = color_of(fields);
}

static Prefl_props properties_of(const struct fields *fields)
{
	const Pfloat *reals = fields->reals;

	return (Prefl_props){ reals[AT_AMBIENT], reals[AT_DIFFUSE], reals[AT_SPECULAR],
			      color_of(fields), reals[AT_EXPONENT] };
}

static Pint check_properties(const struct element_kind *kind, const struct fields *fields)
{
	int64_t count = reals_before_color(fields);

	(void)kind;
	return count == AT_TRANSPARENCY || count == AT_TRANSPARENCY + 1 ? 0 : PE_BAD_CONTENT;
}

static void expand_properties(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);
	Prefl_props properties = properties_of(&fields);
	struct material material = aspect_material(&properties);

	if (reals_before_color(&fields) > AT_TRANSPARENCY)
		material.opacity = 1 - CLAMP(fields.reals[AT_TRANSPARENCY], 0, 1);
	EMIT(expansion, attribute_of(record)->target, material, material);
}

static void unpack_properties(const struct element_kind *kind, const struct fields *fields,
			      Pstore store, Pelem_data *data)
{
	(void)kind, (void)store;
	data->props = properties_of(fields);
}

/*
 * The curves on a surface: their type; then for isoparametric ones the placement and two counts,
 * or for level ones an origin, a direction and the levels.
 */

static bool has_levels(Pint type)
{
	return type == PSC_LEVEL_CURVES_MC || type == PSC_LEVEL_CURVES_WC;
}

static Pint check_curves(const struct element_kind *kind, const struct fields *fields)
{
	const Pint *ints = fields->ints;

	(void)kind;
	if (fields->int_count == 0 ||
	    fields->int_count != (ints[0] == PSC_ISOPARAMETRIC_CURVES ? 4 : 1) ||
	    (has_levels(ints[0]) ? fields->real_count < 6 : fields->real_count > 0))
		return PE_BAD_DATA;
	if (fields->int_count == 4 &&
	    ((ints[1] != PCP_UNIFORM && ints[1] != PCP_NON_UNIFORM) || ints[2] < 0 || ints[3] < 0))
		return PE_BAD_DATA;
	return 0;
}

static void expand_curves(const struct record *record, const struct expansion *expansion)
{
	const Pint *ints = record_fields(record).ints;
	struct isolines isolines = { .type = ints[0] };

	if (isolines.type == PSC_ISOPARAMETRIC_CURVES)
		isolines = (struct isolines){ ints[0], ints[1], ints[2], ints[3] };
	EMIT(expansion, ELEMENT_ISOLINES, isolines, isolines);
}

static void unpack_curves(const struct element_kind *kind, const struct fields *fields,
			  Pstore store, Pelem_data *data)
{
	Ppara_surf_characs *curves = &data->para_surf_characs.data;

	(void)kind;
	data->para_surf_characs.type = fields->ints[0];
	if (fields->ints[0] == PSC_ISOPARAMETRIC_CURVES) {
		memcpy(&curves->psc_3, fields->ints + 1, sizeof(curves->psc_3));
	} else if (has_levels(fields->ints[0])) {
		size_t count = fields->real_count - 6;

		memcpy(&curves->psc_4.origin, fields->reals, sizeof(Ppoint3));
		memcpy(&curves->psc_4.direction, fields->reals + 3, sizeof(Pvec3));
		curves->psc_4.params =
			(Pfloat_list){ (Pint)count, pstore_copy(store, fields->reals + 6, count,
								sizeof(Pfloat)) };
	}
}

/* Application data, and a GSE, which has an identifier too. */

static void unpack_data(const struct element_kind *kind, const struct fields *fields, Pstore store,
			Pelem_data *data)
{
	Pdata bytes = { fields->char_count,
			pstore_string(store, fields->chars, fields->char_count) };

	if (kind->type == PELEM_GSE) {
		data->gse.id = fields->ints[0];
		data->gse.data.unsupp = bytes;
	} else {
		data->appl_data = bytes;
	}
}

/* clang-format off */
#define ANY 0
#define UP_TO(last) 0, last, PE_ENUM_TYPE_INVAL
#define INDEX(error) 0, INT_MAX, error
#define COLOR_INDEX INDEX(PE_COLR_IND_LT_0)
#define BUNDLE_INDEX 1, INT_MAX, PE_BUN_IND_LT_1

/* A meaning is a role and an expander, then members of a struct attribute. */
#define SETS(aspect) RECORD_STATE, expand_integer, .target = ELEMENT_##aspect
#define MAPS(aspect, mapping) RECORD_STATE, expand_integer, .target = ELEMENT_##aspect, .map = (mapping)
#define PAINTS(aspect) RECORD_STATE, expand_color_index, .target = ELEMENT_##aspect
#define NOTHING RECORD_REMARK, NULL, .map = NULL

#define ROW(...) EXPANDED_ROW(__VA_ARGS__)
#define EXPANDED_ROW(type, function, chars, check, unpack, role, expand, ...)   \
	[type] = { { role, false, expand, NULL }, type, function, chars, check, unpack, \
		   .details = &(const struct attribute){ __VA_ARGS__ } },

#define FIXED(type, name, expand, ...)                                                   \
	ROW(PELEM_##type, Pfn_##name, CHARS_NONE, check_fixed, unpack_fixed, RECORD_STATE, \
	    expand, __VA_ARGS__)
/* For a kind that has its own three functions. */
#define OWN(type, name, kind, ...)                                                          \
	ROW(PELEM_##type, Pfn_##name, CHARS_NONE, check_##kind, unpack_##kind, RECORD_STATE, \
	    expand_##kind, __VA_ARGS__)
#define MATRIX(type, name, ...)                                                           \
	ROW(PELEM_##type, Pfn_##name, CHARS_NONE, check_fixed, unpack_matrix, RECORD_STATE, \
	    expand_matrix, __VA_ARGS__)
#define DATA(type, name, ...) \
	ROW(PELEM_##type, Pfn_##name, CHARS_LINES, check_fixed, unpack_data, NOTHING, __VA_ARGS__)

#define INTEGER_ROW(type, name, fortran, c_type, rule, meaning)                       \
	ROW(PELEM_##type, Pfn_##name, CHARS_NONE, check_fixed, unpack_fixed, meaning, \
	    .ints = 1, .rules = { { rule } })
#define REAL_ROW(type, name, fortran, aspect, scaling) \
	FIXED(type, name, expand_real, .reals = 1, .target = ELEMENT_##aspect, .scale = (scaling))
#define PAIR_ROW(type, name, fortran, c_type, aspect, expand) \
	FIXED(type, name, expand, .reals = 2, .target = ELEMENT_##aspect)
#define COLOR_ROW(type, name, fortran, aspect) OWN(type, name, color, .target = ELEMENT_##aspect)

#define ALIGNMENT .ints = 2, .rules = { { UP_TO(PHOR_RIGHT) }, { UP_TO(PVERT_BOTTOM) } }
#define COMPOSED .ints = 1, .rules = { { UP_TO(PTYPE_REPLACE) } }

const struct element_kind attribute_kinds[PELEM_NUM_EL_TYPES] = {
	FOR_EACH_INTEGER_ATTRIBUTE(INTEGER_ROW)
	FOR_EACH_REAL_ATTRIBUTE(REAL_ROW)
	FOR_EACH_PAIR_ATTRIBUTE(PAIR_ROW)
	FOR_EACH_COLOR_ATTRIBUTE(COLOR_ROW)
	FIXED(TEXT_ALIGN, set_text_align, expand_alignment, ALIGNMENT,
	      .target = ELEMENT_TEXT_ALIGNMENT)
	FIXED(ANNO_ALIGN, set_anno_align, expand_alignment, ALIGNMENT,
	      .target = ELEMENT_ANNOTATION_ALIGNMENT)
	FIXED(PAT_REF_POINT_VECS, set_pat_ref_point_vecs, expand_pattern_frame, .reals = 9)
	FIXED(INDIV_ASF, set_indiv_asf, expand_source, .ints = 2,
	      .rules = { { UP_TO(PASPECT_SURF_APPROX_CRIT) }, { UP_TO(PASF_INDIV) } })
	FIXED(CURVE_APPROX_CRIT, set_curve_approx, expand_approximation, .ints = 1, .reals = 1,
	      .target = ELEMENT_CURVE_APPROXIMATION)
	FIXED(SURF_APPROX_CRIT, set_surf_approx, expand_approximation, .ints = 1, .reals = 2,
	      .target = ELEMENT_SURFACE_APPROXIMATION)
	FIXED(RESTORE_MODEL_CLIP_VOL, restore_model_clip_vol, expand_restore, .ints = 0)
	MATRIX(LOCAL_MODEL_TRAN3, set_local_tran3, COMPOSED, .reals = 16, .dimension = 3)
	MATRIX(LOCAL_MODEL_TRAN, set_local_tran, COMPOSED, .reals = 9, .dimension = 2)
	MATRIX(GLOBAL_MODEL_TRAN3, set_global_tran3, .reals = 16, .dimension = 3)
	MATRIX(GLOBAL_MODEL_TRAN, set_global_tran, .reals = 9, .dimension = 2)
	OWN(MODEL_CLIP_VOL3, set_model_clip_vol3, volume, .dimension = 3)
	OWN(MODEL_CLIP_VOL, set_model_clip_vol, volume, .dimension = 2)
	OWN(ADD_NAMES_SET, add_names_set, names, .target = ELEMENT_ADD_NAMES)
	OWN(REMOVE_NAMES_SET, remove_names_set, names, .target = ELEMENT_REMOVE_NAMES)
	OWN(LIGHT_SRC_STATE, set_light_src_state, lights, .target = ELEMENT_LIGHT_STATE)
	OWN(REFL_PROPS, set_refl_props, properties, .target = ELEMENT_MATERIAL)
	OWN(BACK_REFL_PROPS, set_back_refl_props, properties, .target = ELEMENT_BACK_MATERIAL)
	OWN(PARA_SURF_CHARACS, set_para_surf_characs, curves, .target = ELEMENT_ISOLINES)
	DATA(APPL_DATA, appl_data, .ints = 0)
	DATA(GSE, gse, .ints = 1)
};
/* clang-format on */
