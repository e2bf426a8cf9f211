#include "phigs/element.h"

#include "phigs/state.h"
#include "phigs/structures/family.h"

/* Kept between calls, under the lock, so that a small element costs no allocation. */
static struct draft shared_draft;
static ARRAY(char) packed;

/* Scratch memory beyond this is given back after use. */
#define KEPT_BYTES (1 << 20)

/* The element table. Each part lies beside the code for its rows, and ends with a zeroed one. */
extern const struct element_kind point_kinds[], text_kinds[], cell_kinds[], data_kinds[],
	spline_kinds[], value_kinds[], modelling_kinds[], color_kinds[], list_kinds[],
	approximation_kinds[];
static const struct element_kind *const table_parts[] = {
	point_kinds, text_kinds,      cell_kinds,  data_kinds, spline_kinds,
	value_kinds, modelling_kinds, color_kinds, list_kinds, approximation_kinds,
};
static const struct element_kind *kinds_by_type[PELEM_NUM_EL_TYPES];

__attribute__((constructor)) static void index_table(void)
{
	for (size_t i = 0; i < ARRAY_LENGTH(table_parts); i++) {
		for (const struct element_kind *kind = table_parts[i]; kind->check; kind++)
			kinds_by_type[kind->type] = kind;
	}
}

const struct element_kind *element_kind(Pelem_type type)
{
	return (unsigned)type < PELEM_NUM_EL_TYPES ? kinds_by_type[type] : NULL;
}

const struct element_kind *element_kind_of(const struct element *element)
{
	return element->type == ELEMENT_RECORD ? record_kind(&element->record) : NULL;
}

Pelem_type element_phigs_type(const struct element *element)
{
	const struct element_kind *kind = element_kind_of(element);

	if (kind)
		return kind->type;
	return element->type == ELEMENT_EXECUTE ? PELEM_EXEC_STRUCT : PELEM_GSE;
}

static bool can_add(struct draft *draft, size_t present, int64_t count)
{
	if (count < 0)
		return draft_fail(draft, PE_LENGTH_LT_0);
	return draft_fail(draft,
			  count > ELEMENT_MAX_VALUES - (int64_t)present ? PE_EL_TOO_LARGE : 0);
}

#define MORE(draft, array, extra) \
	(can_add(draft, (array)->count, extra) ? ARRAY_EXTEND(array, (size_t)(extra)) : NULL)

#define ADD(draft, array, values, extra)                                    \
	do {                                                                \
		if (can_add(draft, (array)->count, extra) && (extra) > 0 && \
		    DRAFT_HAS(draft, values))                               \
			ARRAY_APPEND(array, values, (size_t)(extra));       \
	} while (0)

Pfloat *draft_more_reals(struct draft *draft, int64_t count)
{
	return MORE(draft, &draft->reals, count);
}

void draft_ints(struct draft *draft, const void *ints, int64_t count)
{
	ADD(draft, &draft->ints, ints, count);
}

void draft_reals(struct draft *draft, const void *reals, int64_t count)
{
	ADD(draft, &draft->reals, reals, count);
}

void draft_chars(struct draft *draft, const void *chars, int64_t count)
{
	ADD(draft, &draft->chars, chars, count);
}

void draft_int(struct draft *draft, Pint value)
{
	if (can_add(draft, draft->ints.count, 1))
		ARRAY_PUSH(&draft->ints, value);
}

void draft_real(struct draft *draft, Pfloat value)
{
	if (can_add(draft, draft->reals.count, 1))
		ARRAY_PUSH(&draft->reals, value);
}

struct fields draft_fields(const struct draft *draft)
{
	return (struct fields){ draft->ints.items, draft->reals.items, draft->chars.items,
				draft->ints.count, draft->reals.count, draft->chars.count };
}

void draft_finish(struct draft *draft)
{
	ARRAY_FINISH(&draft->ints);
	ARRAY_FINISH(&draft->reals);
	ARRAY_FINISH(&draft->chars);
}

static char *append(char *at, const void *values, size_t size)
{
	return size > 0 ? mempcpy(at, values, size) : at;
}

static struct record pack(const struct element_kind *kind, const struct fields *fields)
{
	uint32_t counts[] = { (uint32_t)fields->int_count, (uint32_t)fields->real_count };
	size_t int_bytes = fields->int_count * sizeof(Pint);
	size_t real_bytes = fields->real_count * sizeof(Pfloat);

	ARRAY_RESIZE(&packed, sizeof(counts) + int_bytes + real_bytes + fields->char_count);

	char *at = append(packed.items, counts, sizeof(counts));

	at = append(at, fields->ints, int_bytes);
	at = append(at, fields->reals, real_bytes);
	append(at, fields->chars, fields->char_count);
	return (struct record){ &kind->record, 0, (uint32_t)packed.count, packed.items };
}

Pint element_make(Pelem_type type, const struct fields *fields, struct element *element)
{
	const struct element_kind *kind = element_kind(type);

	if (type == PELEM_EXEC_STRUCT && fields->int_count == 1) {
		element->type = ELEMENT_EXECUTE;
		element->structure = fields->ints[0];
		return 0;
	}
	if (!kind || (kind->chars == CHARS_NONE && fields->char_count > 0))
		return PE_BAD_CONTENT;
	if (MAX(MAX(fields->int_count, fields->real_count), fields->char_count) >
	    ELEMENT_MAX_VALUES)
		return PE_EL_TOO_LARGE;
	if (!phigs_all_finite(fields->reals, fields->real_count))
		return PE_NOT_FINITE;

	Pint error = kind->check(kind, fields);

	if (!error) {
		element->type = ELEMENT_RECORD;
		element->record = pack(kind->variant ? kind->variant(kind, fields) : kind, fields);
	}
	return error;
}

Pint element_put(const struct element *element)
{
	if (phigs.pipe)
		return phigs.pipe(element);
	structure_insert(phigs.open_structure, phigs.element_pointer++, element);
	if (phigs.edit_mode == PEDIT_REPLACE && phigs.element_pointer > 1)
		structure_discard(phigs.store, phigs.open_structure, --phigs.element_pointer - 1,
				  1);
	return 0;
}

void elements_finish(void)
{
	draft_finish(&shared_draft);
	ARRAY_FINISH(&packed);
}

struct draft *element_begin(Pelem_type type)
{
	Pint error = phigs_enter(NEEDS_DESTINATION);

	shared_draft.error = error;
	shared_draft.type = type;
	shared_draft.ints.count = shared_draft.reals.count = shared_draft.chars.count = 0;
	return &shared_draft;
}

void element_end(struct draft *draft)
{
	const struct element_kind *kind = element_kind(draft->type);
	struct fields fields = draft_fields(draft);
	struct element element;
	Pint error = draft->error;

	if (!error)
		error = element_make(draft->type, &fields, &element);
	if (!error)
		error = element_put(&element);
	if (!phigs.store || packed.capacity > KEPT_BYTES)
		elements_finish();
	phigs_leave(kind ? kind->function : Pfn_exec_struct, error);
}
