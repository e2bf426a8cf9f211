/* Modelling transformations, and the volumes that clip in modelling coordinates. */
#include "phigs/answer.h"
#include "phigs/attributes/attributes.h"
#include "phigs/matrices/matrix.h"

/* Transformations: a composition type if it is local, and the matrix by columns. */

static void expand_matrix(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);
	size_t order = record_kind(record)->dimensions + 1;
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
	struct fields by_rows = *fields;
	Pfloat rows[16];

	fortran_transpose(fields->reals, rows, kind->dimensions + 1);
	by_rows.reals = rows;
	attribute_unpack_fixed(kind, &by_rows, store, data);
}

/* Clipping volumes: the operator and the count; then a point and a normal for each half-space. */

static Pint check_volume(const struct element_kind *kind, const struct fields *fields)
{
	if (fields->int_count != 2 || fields->ints[1] < 0)
		return PE_BAD_CONTENT;
	return fields->real_count == 2 * kind->dimensions * (size_t)fields->ints[1]
		       ? 0
		       : PE_BAD_CONTENT;
}

/* As the standard has it, a volume that cannot be honoured whole is ignored. */
static void expand_volume(const struct record *record, const struct expansion *expansion)
{
	struct fields fields = record_fields(record);
	size_t dimension = record_kind(record)->dimensions;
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

/* clang-format off */
#define MATRIX(type, name, n, ...)                                                             \
	{ MEMBERS(type, name, attribute_check_fixed, unpack_matrix, RECORD_STATE, expand_matrix, \
		  .reals = (size_t)((n) + 1) * ((n) + 1), __VA_ARGS__), .dimensions = (n) },
#define COMPOSED .ints = 1, .rules = { { UP_TO(PTYPE_REPLACE) } }
#define VOLUME(type, name, n)                                                          \
	{ MEMBERS(type, name, check_volume, unpack_volume, RECORD_STATE, expand_volume, \
		  .ints = 2), .dimensions = (n) },

const struct element_kind modelling_kinds[] = {
	MATRIX(LOCAL_MODEL_TRAN3, set_local_tran3, 3, COMPOSED)
	MATRIX(LOCAL_MODEL_TRAN, set_local_tran, 2, COMPOSED)
	MATRIX(GLOBAL_MODEL_TRAN3, set_global_tran3, 3, .ints = 0)
	MATRIX(GLOBAL_MODEL_TRAN, set_global_tran, 2, .ints = 0)
	VOLUME(MODEL_CLIP_VOL3, set_model_clip_vol3, 3)
	VOLUME(MODEL_CLIP_VOL, set_model_clip_vol, 2)
	FIXED(RESTORE_MODEL_CLIP_VOL, restore_model_clip_vol, expand_restore, .ints = 0)
	{ .check = NULL },
};
/* clang-format on */

/* `composition` is NULL for a global transformation. */
static void put_matrix(Pelem_type type, const void *rows, size_t order,
		       const Pcompose_type *composition)
{
	Pfloat columns[16];

	if (rows)
		fortran_transpose(rows, columns, order);
	attribute_put(type, composition, composition != NULL, rows ? columns : NULL,
		      (int64_t)(order * order));
}

void pset_local_tran3(Pmatrix3 matrix, Pcompose_type composition)
{
	put_matrix(PELEM_LOCAL_MODEL_TRAN3, matrix, 4, &composition);
}

FORTRAN(pslmt3, const Pfloat *matrix, const Pint *composition)
{
	attribute_put(PELEM_LOCAL_MODEL_TRAN3, composition, 1, matrix, 16);
}

void pset_local_tran(Pmatrix matrix, Pcompose_type composition)
{
	put_matrix(PELEM_LOCAL_MODEL_TRAN, matrix, 3, &composition);
}

FORTRAN(pslmt, const Pfloat *matrix, const Pint *composition)
{
	attribute_put(PELEM_LOCAL_MODEL_TRAN, composition, 1, matrix, 9);
}

void pset_global_tran3(Pmatrix3 matrix)
{
	put_matrix(PELEM_GLOBAL_MODEL_TRAN3, matrix, 4, NULL);
}

FORTRAN(psgmt3, const Pfloat *matrix)
{
	attribute_put(PELEM_GLOBAL_MODEL_TRAN3, NULL, 0, matrix, 16);
}

void pset_global_tran(Pmatrix matrix)
{
	put_matrix(PELEM_GLOBAL_MODEL_TRAN, matrix, 3, NULL);
}

FORTRAN(psgmt, const Pfloat *matrix)
{
	attribute_put(PELEM_GLOBAL_MODEL_TRAN, NULL, 0, matrix, 9);
}

void pset_model_clip_vol3(Pint op, const Phalf_space_list3 *list)
{
	if (list)
		attribute_put(PELEM_MODEL_CLIP_VOL3, (Pint[]){ op, list->num_half_spaces }, 2,
			      list->half_spaces, 6 * (int64_t)list->num_half_spaces);
	else
		attribute_put_error(PELEM_MODEL_CLIP_VOL3, PE_NULL_POINTER);
}

void pset_model_clip_vol(Pint op, const Phalf_space_list *list)
{
	if (list)
		attribute_put(PELEM_MODEL_CLIP_VOL, (Pint[]){ op, list->num_half_spaces }, 2,
			      list->half_spaces, 4 * (int64_t)list->num_half_spaces);
	else
		attribute_put_error(PELEM_MODEL_CLIP_VOL, PE_NULL_POINTER);
}

void prestore_model_clip_vol(void)
{
	attribute_put(PELEM_RESTORE_MODEL_CLIP_VOL, NULL, 0, NULL, 0);
}
