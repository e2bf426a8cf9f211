/* The routines that make elements other than primitives, in C and FORTRAN. */
#include "phigs/attributes/attributes.h"
#include "phigs/color.h"
#include "phigs/fortran/fortran.h"

static void put(Pelem_type type, const void *ints, int64_t int_count, const void *reals,
		int64_t real_count)
{
	struct draft *draft = element_begin(type);

	draft_ints(draft, ints, int_count);
	draft_reals(draft, reals, real_count);
	element_end(draft);
}

static void put_error(Pelem_type type, Pint error)
{
	struct draft *draft = element_begin(type);

	draft_fail(draft, error);
	element_end(draft);
}

static void draft_color(struct draft *draft, const Pgcolr *color)
{
	if (!DRAFT_HAS(draft, color))
		return;

	Pint components = is_color_model(color->type) ? 3 : 0;

	draft_ints(draft, (Pint[]){ color->type, components }, 2);
	draft_ints(draft, &color->val.ind, color->type == PINDIRECT);
	draft_reals(draft, &color->val.general, components);
}

static void put_color(Pelem_type type, const Pgcolr *color)
{
	struct draft *draft = element_begin(type);

	draft_color(draft, color);
	element_end(draft);
}

static Pgcolr color_from_parts(Pint type, const Pint *index, const Pfloat *components)
{
	Pgcolr color = { .type = type };

	if (type == PINDIRECT)
		color.val.ind = *index;
	else if (is_color_model(type))
		memcpy(&color.val.general, components, sizeof(color.val.general));
	return color;
}

static void put_fortran_color(Pelem_type type, Pint color_type, Pint count, const Pint *index,
			      const Pfloat *components)
{
	if (is_color_model(color_type) && count < 3) {
		put_error(type, PE_FTN_2004);
		return;
	}

	Pgcolr color = color_from_parts(color_type, index, components);

	put_color(type, &color);
}

#define INTEGER_CALLS(type, name, fortran, c_type, ...) \
	void p##name(c_type value)                      \
	{                                               \
		put(PELEM_##type, &value, 1, NULL, 0);  \
	}                                               \
	FORTRAN(fortran, const Pint *value)             \
	{                                               \
		put(PELEM_##type, value, 1, NULL, 0);   \
	}

#define REAL_CALLS(type, name, fortran, ...)           \
	void p##name(Pfloat value)                     \
	{                                              \
		put(PELEM_##type, NULL, 0, &value, 1); \
	}                                              \
	FORTRAN(fortran, const Pfloat *value)          \
	{                                              \
		put(PELEM_##type, NULL, 0, value, 1);  \
	}

#define PAIR_CALLS(type, name, fortran, c_type, ...)                 \
	void p##name(const c_type *pair)                             \
	{                                                            \
		put(PELEM_##type, NULL, 0, pair, 2);                 \
	}                                                            \
	FORTRAN(fortran, const Pfloat *x, const Pfloat *y)           \
	{                                                            \
		put(PELEM_##type, NULL, 0, (Pfloat[]){ *x, *y }, 2); \
	}

#define COLOR_CALLS(type, name, fortran, ...)                                            \
	void p##name(const Pgcolr *color)                                                \
	{                                                                                \
		put_color(PELEM_##type, color);                                          \
	}                                                                                \
	FORTRAN(fortran, const Pint *color_type, const Pint *count, const Pint *index,   \
		const Pfloat *components)                                                \
	{                                                                                \
		put_fortran_color(PELEM_##type, *color_type, *count, index, components); \
	}

FOR_EACH_INTEGER_ATTRIBUTE(INTEGER_CALLS)
FOR_EACH_REAL_ATTRIBUTE(REAL_CALLS)
FOR_EACH_PAIR_ATTRIBUTE(PAIR_CALLS)
FOR_EACH_COLOR_ATTRIBUTE(COLOR_CALLS)
INTEGER_CALLS(EXEC_STRUCT, exec_struct, pexst, Pint, )

/* HP's names for the reflectance model. */
FORTRAN(psire, const Pint *model)
{
	pset_refl_eqn(*model);
}

FORTRAN(psbire, const Pint *model)
{
	pset_back_refl_eqn(*model);
}

void pset_text_align(const Ptext_align *alignment)
{
	put(PELEM_TEXT_ALIGN, alignment, 2, NULL, 0);
}

FORTRAN(pstxal, const Phor_text_align *horizontal, const Pvert_text_align *vertical)
{
	pset_text_align(&(Ptext_align){ *horizontal, *vertical });
}

void pset_anno_align(const Ptext_align *alignment)
{
	put(PELEM_ANNO_ALIGN, alignment, 2, NULL, 0);
}

FORTRAN(psatal, const Phor_text_align *horizontal, const Pvert_text_align *vertical)
{
	pset_anno_align(&(Ptext_align){ *horizontal, *vertical });
}

void pset_indiv_asf(Paspect aspect, Pasf source)
{
	put(PELEM_INDIV_ASF, (Pint[]){ (Pint)aspect, (Pint)source }, 2, NULL, 0);
}

FORTRAN(psiasf, const Paspect *aspect, const Pasf *source)
{
	pset_indiv_asf(*aspect, *source);
}

void pset_pat_ref_point_vecs(const Ppoint3 *point, const Pvec3 vectors[2])
{
	struct draft *draft = element_begin(PELEM_PAT_REF_POINT_VECS);

	draft_reals(draft, point, 3);
	draft_reals(draft, vectors, 6);
	element_end(draft);
}

FORTRAN(psprpv, const Pfloat *x, const Pfloat *y, const Pfloat *z, const Pfloat dx[2],
	const Pfloat dy[2], const Pfloat dz[2])
{
	pset_pat_ref_point_vecs(&(Ppoint3){ *x, *y, *z },
				(Pvec3[]){ { dx[0], dy[0], dz[0] }, { dx[1], dy[1], dz[1] } });
}

static void draft_list(struct draft *draft, const Pint_list *list)
{
	if (DRAFT_HAS(draft, list))
		draft_ints(draft, list->ints, list->num_ints);
}

static void put_names(Pelem_type type, const Pint_list *names)
{
	struct draft *draft = element_begin(type);

	draft_list(draft, names);
	element_end(draft);
}

void padd_names_set(const Pint_list *names)
{
	put_names(PELEM_ADD_NAMES_SET, names);
}

FORTRAN(pads, const Pint *count, const Pint *names)
{
	put(PELEM_ADD_NAMES_SET, names, *count, NULL, 0);
}

void premove_names_set(const Pint_list *names)
{
	put_names(PELEM_REMOVE_NAMES_SET, names);
}

FORTRAN(pres, const Pint *count, const Pint *names)
{
	put(PELEM_REMOVE_NAMES_SET, names, *count, NULL, 0);
}

void pset_light_src_state(const Pint_list *on, const Pint_list *off)
{
	struct draft *draft = element_begin(PELEM_LIGHT_SRC_STATE);

	draft_ints(draft, (Pint[]){ on ? on->num_ints : 0, off ? off->num_ints : 0 }, 2);
	draft_list(draft, on);
	draft_list(draft, off);
	element_end(draft);
}

FORTRAN(pslss, const Pint *on_count, Pint *on, const Pint *off_count, Pint *off)
{
	pset_light_src_state(&(Pint_list){ *on_count, on }, &(Pint_list){ *off_count, off });
}

/* `composition` is NULL for a global transformation. */
static void put_matrix(Pelem_type type, const void *rows, size_t order,
		       const Pcompose_type *composition)
{
	Pfloat columns[16];

	if (rows)
		fortran_transpose(rows, columns, order);
	put(type, composition, composition != NULL, rows ? columns : NULL,
	    (int64_t)(order * order));
}

void pset_local_tran3(Pmatrix3 matrix, Pcompose_type composition)
{
	put_matrix(PELEM_LOCAL_MODEL_TRAN3, matrix, 4, &composition);
}

FORTRAN(pslmt3, const Pfloat *matrix, const Pint *composition)
{
	put(PELEM_LOCAL_MODEL_TRAN3, composition, 1, matrix, 16);
}

void pset_local_tran(Pmatrix matrix, Pcompose_type composition)
{
	put_matrix(PELEM_LOCAL_MODEL_TRAN, matrix, 3, &composition);
}

FORTRAN(pslmt, const Pfloat *matrix, const Pint *composition)
{
	put(PELEM_LOCAL_MODEL_TRAN, composition, 1, matrix, 9);
}

void pset_global_tran3(Pmatrix3 matrix)
{
	put_matrix(PELEM_GLOBAL_MODEL_TRAN3, matrix, 4, NULL);
}

FORTRAN(psgmt3, const Pfloat *matrix)
{
	put(PELEM_GLOBAL_MODEL_TRAN3, NULL, 0, matrix, 16);
}

void pset_global_tran(Pmatrix matrix)
{
	put_matrix(PELEM_GLOBAL_MODEL_TRAN, matrix, 3, NULL);
}

FORTRAN(psgmt, const Pfloat *matrix)
{
	put(PELEM_GLOBAL_MODEL_TRAN, NULL, 0, matrix, 9);
}

void pset_model_clip_vol3(Pint op, const Phalf_space_list3 *list)
{
	if (list)
		put(PELEM_MODEL_CLIP_VOL3, (Pint[]){ op, list->num_half_spaces }, 2,
		    list->half_spaces, 6 * (int64_t)list->num_half_spaces);
	else
		put_error(PELEM_MODEL_CLIP_VOL3, PE_NULL_POINTER);
}

FORTRAN(psmcv3, const Pint *op, const Pint *count, Phalf_space3 *half_spaces)
{
	pset_model_clip_vol3(*op, &(Phalf_space_list3){ *count, half_spaces });
}

void pset_model_clip_vol(Pint op, const Phalf_space_list *list)
{
	if (list)
		put(PELEM_MODEL_CLIP_VOL, (Pint[]){ op, list->num_half_spaces }, 2,
		    list->half_spaces, 4 * (int64_t)list->num_half_spaces);
	else
		put_error(PELEM_MODEL_CLIP_VOL, PE_NULL_POINTER);
}

FORTRAN(psmcv, const Pint *op, const Pint *count, Phalf_space *half_spaces)
{
	pset_model_clip_vol(*op, &(Phalf_space_list){ *count, half_spaces });
}

void prestore_model_clip_vol(void)
{
	put(PELEM_RESTORE_MODEL_CLIP_VOL, NULL, 0, NULL, 0);
}

FORTRAN(prmcv, void)
{
	prestore_model_clip_vol();
}

/* `id` is NULL for application data. */
static void put_data(Pelem_type type, const Pint *id, const void *bytes, int64_t size)
{
	struct draft *draft = element_begin(type);

	draft_ints(draft, id, id != NULL);
	draft_chars(draft, bytes, size);
	element_end(draft);
}

static void put_pdata(Pelem_type type, const Pint *id, const Pdata *data)
{
	if (data)
		put_data(type, id, data->data, (int64_t)MIN(data->size, INT64_MAX));
	else
		put_error(type, PE_NULL_POINTER);
}

void pappl_data(const Pdata *data)
{
	put_pdata(PELEM_APPL_DATA, NULL, data);
}

FORTRAN(pap, const Pint *line_count, const char *lines)
{
	put_data(PELEM_APPL_DATA, NULL, lines, (int64_t)*line_count * DATA_RECORD_LINE);
}

void pgse(Pint id, const Pgse_data *data)
{
	put_pdata(PELEM_GSE, &id, data ? &data->unsupp : NULL);
}

FORTRAN(pgse, const Pint *id, const Pint *line_count, const char *lines)
{
	put_data(PELEM_GSE, id, lines, (int64_t)*line_count * DATA_RECORD_LINE);
}

/* `transparency` may be NULL. */
static void put_properties(Pelem_type type, const Prefl_props *properties,
			   const Pfloat *transparency)
{
	struct draft *draft = element_begin(type);

	if (DRAFT_HAS(draft, properties)) {
		draft_reals(draft,
			    (Pfloat[]){ properties->ambient_coef, properties->diffuse_coef,
					properties->specular_coef, properties->specular_exp },
			    AT_TRANSPARENCY);
		draft_reals(draft, transparency, transparency != NULL);
		draft_color(draft, &properties->specular_colr);
	}
	element_end(draft);
}

void pset_refl_props(const Prefl_props *properties)
{
	put_properties(PELEM_REFL_PROPS, properties, NULL);
}

void pset_back_refl_props(const Prefl_props *properties)
{
	put_properties(PELEM_BACK_REFL_PROPS, properties, NULL);
}

#define AREA_PROPERTIES(fortran, type)                                                            \
	FORTRAN(fortran, const Pfloat *ambient, const Pfloat *diffuse, const Pfloat *specular,    \
		const Pint *color_type, const Pint *index, const Pfloat *components,              \
		const Pfloat *exponent, const Pfloat *transparency)                               \
	{                                                                                         \
		Pgcolr color = color_from_parts(*color_type, index, components);                  \
                                                                                                  \
		put_properties(type,                                                              \
			       &(Prefl_props){ *ambient, *diffuse, *specular, color, *exponent }, \
			       transparency);                                                     \
	}

AREA_PROPERTIES(psap, PELEM_REFL_PROPS)
AREA_PROPERTIES(psbap, PELEM_BACK_REFL_PROPS)

void pset_curve_approx(Pint type, Pfloat value)
{
	put(PELEM_CURVE_APPROX_CRIT, &type, 1, &value, 1);
}

void pset_surf_approx(Pint type, Pfloat u_value, Pfloat v_value)
{
	put(PELEM_SURF_APPROX_CRIT, &type, 1, (Pfloat[]){ u_value, v_value }, 2);
}

void pset_para_surf_characs(Pint type, const Ppara_surf_characs *curves)
{
	struct draft *draft = element_begin(PELEM_PARA_SURF_CHARACS);
	bool has_levels = type == PSC_LEVEL_CURVES_MC || type == PSC_LEVEL_CURVES_WC;

	draft_int(draft, type);
	if (type == PSC_ISOPARAMETRIC_CURVES && DRAFT_HAS(draft, curves)) {
		draft_ints(draft, &curves->psc_3, 3);
	} else if (has_levels && DRAFT_HAS(draft, curves)) {
		draft_reals(draft, &curves->psc_4.origin, 3);
		draft_reals(draft, &curves->psc_4.direction, 3);
		draft_reals(draft, curves->psc_4.params.floats, curves->psc_4.params.num_floats);
	}
	element_end(draft);
}

/* The routines that take a variant and a data record. */

typedef void record_reader(struct draft *draft, Pint variant, const struct data_record *record);

static void read_properties(struct draft *draft, Pint variant, const struct data_record *record)
{
	if (variant != SIMPLE_REFLECTANCE || record->int_count < 2) {
		draft_fail(draft, PE_BAD_DATA);
		return;
	}

	bool indirect = record->ints[0] == PINDIRECT;

	draft_ints(draft, (Pint[]){ record->ints[0], indirect ? 0 : record->ints[1] }, 2);
	draft_ints(draft, record->ints + 2, indirect && record->int_count > 2);
	draft_reals(draft, record->reals, record->real_count);
}

/* Counts come as integers and tolerances as reals. One value serves for both u and v. */
static void read_approximation(struct draft *draft, Pint variant, const struct data_record *record)
{
	draft_int(draft, variant);
	for (Pint i = 0; i < (draft->type == PELEM_SURF_APPROX_CRIT ? 2 : 1); i++) {
		if (record->int_count > 0)
			draft_real(draft, (Pfloat)record->ints[MIN(i, record->int_count - 1)]);
		else if (record->real_count > 0)
			draft_real(draft, record->reals[MIN(i, record->real_count - 1)]);
		else
			draft_real(draft, 0);
	}
}

static void read_curves(struct draft *draft, Pint variant, const struct data_record *record)
{
	draft_int(draft, variant);
	if (variant == PSC_ISOPARAMETRIC_CURVES)
		draft_ints(draft, record->ints, record->int_count);
	draft_reals(draft, record->reals, record->real_count);
}

static void put_record(Pelem_type type, record_reader *read, Pint variant, Pint line_count,
		       const char *lines)
{
	struct draft *draft = element_begin(type);
	struct data_record record;

	if (draft_fail(draft, data_record_unpack(lines, line_count, &record)))
		read(draft, variant, &record);
	data_record_finish(&record);
	element_end(draft);
}

#define RECORD_CALL(fortran, type, read)                                                 \
	FORTRAN(fortran, const Pint *variant, const Pint *line_count, const char *lines) \
	{                                                                                \
		put_record(type, read, *variant, *line_count, lines);                    \
	}

RECORD_CALL(psrfp, PELEM_REFL_PROPS, read_properties)
RECORD_CALL(psbrfp, PELEM_BACK_REFL_PROPS, read_properties)
RECORD_CALL(pscac, PELEM_CURVE_APPROX_CRIT, read_approximation)
RECORD_CALL(pssac, PELEM_SURF_APPROX_CRIT, read_approximation)
RECORD_CALL(pspsc, PELEM_PARA_SURF_CHARACS, read_curves)
