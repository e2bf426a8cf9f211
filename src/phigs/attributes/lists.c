/* The elements that hold a list of any length: of names, of lights or of bytes. */
#include "phigs/answer.h"
#include "phigs/attributes/attributes.h"

/* Light indices that the core has a bit for. */
#define LIGHT_BITS 32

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
#define DATA(type, name, ...)                                                         \
	{ MEMBERS(type, name, attribute_check_fixed, unpack_data, RECORD_REMARK, NULL, \
		  __VA_ARGS__), .chars = CHARS_LINES },

const struct element_kind list_kinds[] = {
	OWN(ADD_NAMES_SET, add_names_set, names, .target = ELEMENT_ADD_NAMES)
	OWN(REMOVE_NAMES_SET, remove_names_set, names, .target = ELEMENT_REMOVE_NAMES)
	OWN(LIGHT_SRC_STATE, set_light_src_state, lights, .target = ELEMENT_LIGHT_STATE)
	DATA(APPL_DATA, appl_data, .ints = 0)
	DATA(GSE, gse, .ints = 1)
	{ .check = NULL },
};
/* clang-format on */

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

void premove_names_set(const Pint_list *names)
{
	put_names(PELEM_REMOVE_NAMES_SET, names);
}

void pset_light_src_state(const Pint_list *on, const Pint_list *off)
{
	struct draft *draft = element_begin(PELEM_LIGHT_SRC_STATE);

	draft_ints(draft, (Pint[]){ on ? on->num_ints : 0, off ? off->num_ints : 0 }, 2);
	draft_list(draft, on);
	draft_list(draft, off);
	element_end(draft);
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
		attribute_put_error(type, PE_NULL_POINTER);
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
