/* The inquiries of an element's type, size and content. */
#include "phigs/answer.h"
#include "phigs/element.h"
#include "phigs/fortran/fortran.h"
#include "phigs/state.h"

/* An element, as the inquiries see it. */
struct content {
	Pelem_type type;
	const struct element_kind *kind; /* NULL unless it is a PHIGS record. */
	struct fields fields;
	Pint id; /* The one integer of any other element. */
};

/* A NULL structure means the open one, at its element pointer. */
struct place {
	const Pint *structure;
	Pint element;
};

static enum needs needs_of(struct place place)
{
	return place.structure ? NEEDS_OPEN : NEEDS_STRUCTURE;
}

static Pint find(struct place place, struct content *content)
{
	struct structure *structure = phigs.open_structure;
	size_t position = phigs.element_pointer;

	if (place.structure) {
		structure = store_find(phigs.store, *place.structure);
		position = (size_t)place.element;
	}
	if (!structure)
		return PE_BAD_STRUCT;
	if (position > structure_length(structure))
		return PE_BAD_ELEMENT;
	*content = (struct content){ .type = PELEM_NIL };
	if (position == 0)
		return 0;

	struct element_reader reader = structure_read_nearby(structure, position - 1);
	struct element element;

	element_next(&reader, &element);
	content->type = element_phigs_type(&element);
	content->kind = element_kind_of(&element);
	if (content->kind) {
		content->fields = record_fields(&element.record);
	} else {
		content->id = element.type == ELEMENT_EXECUTE ? (Pint)element.structure : 0;
		content->fields = (struct fields){ .ints = &content->id, .int_count = 1 };
	}
	return 0;
}

static Pint answer_size(struct place place, Pelem_type *type, size_t *size)
{
	struct content content;
	Pint error = ANY_NULL(type, size) ? PE_NULL_POINTER : find(place, &content);

	if (error)
		return error;
	*type = content.type;
	*size = content.fields.int_count * sizeof(Pint) +
		content.fields.real_count * sizeof(Pfloat) + content.fields.char_count;
	return 0;
}

void pinq_cur_elem_type_size(Pint *error, Pelem_type *type, size_t *size)
{
	PHIGS_INQUIRY(error, NEEDS_STRUCTURE, answer_size((struct place){ 0 }, type, size));
}

void pinq_elem_type_size(Pint structure, Pint element, Pint *error, Pelem_type *type, size_t *size)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN,
		      answer_size((struct place){ &structure, element }, type, size));
}

static Pint answer_content(struct place place, Pstore store, Pelem_data **data)
{
	struct content content;
	Pint error = data ? find(place, &content) : PE_NULL_POINTER;

	if (!error)
		error = pstore_begin(store);
	if (error)
		return error;
	*data = pstore_alloc(store, 1, sizeof(**data));
	if (content.kind)
		content.kind->unpack(content.kind, &content.fields, store, *data);
	else
		(*data)->int_data = content.id;
	return 0;
}

void pinq_cur_elem_content(Pstore store, Pint *error, Pelem_data **data)
{
	PHIGS_INQUIRY(error, NEEDS_STRUCTURE, answer_content((struct place){ 0 }, store, data));
}

void pinq_elem_content(Pint structure, Pint element, Pstore store, Pint *error, Pelem_data **data)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN,
		      answer_content((struct place){ &structure, element }, store, data));
}

/* Where a FORTRAN inquiry's answer goes. Without room, only the type and counts are wanted. */
struct fortran_answer {
	Pelem_type *type;
	Pint *int_count, *real_count, *string_count;
	const Pint *int_room, *real_room, *string_room;
	Pint *ints;
	Pfloat *reals;
	Pint *lengths;
	char *strings;
	size_t string_size;
};

static Pint give_values(const struct fields *fields, size_t string_length,
			const struct fortran_answer *answer)
{
	if (*answer->int_room < 0 || *answer->real_room < 0 || *answer->string_room < 0)
		return PE_FTN_2004;
	if (*answer->int_count > *answer->int_room || *answer->real_count > *answer->real_room ||
	    *answer->string_count > *answer->string_room)
		return PE_FTN_2001;
	if (fields->int_count > 0)
		memcpy(answer->ints, fields->ints, fields->int_count * sizeof(Pint));
	if (fields->real_count > 0)
		memcpy(answer->reals, fields->reals, fields->real_count * sizeof(Pfloat));
	for (size_t i = 0; i < (size_t)*answer->string_count; i++) {
		size_t start = i * string_length;
		size_t length = MIN(string_length, fields->char_count - start);

		answer->lengths[i] = (Pint)length;
		if (!fortran_set_string(answer->strings + i * answer->string_size,
					answer->string_size, length ? fields->chars + start : "",
					length))
			return PE_FTN_2001;
	}
	return 0;
}

static Pint answer_fortran(struct place place, const struct fortran_answer *answer)
{
	struct content content;
	struct draft draft = { 0 };
	Pint error = find(place, &content);

	if (error)
		return error;

	struct fields fields = content.fields;
	enum element_chars chars = content.kind ? content.kind->chars : CHARS_NONE;

	if (content.kind && content.kind->for_fortran) {
		content.kind->for_fortran(content.kind, &content.fields, &draft);
		fields = draft_fields(&draft);
		error = draft.error;
	}
	*answer->int_count = (Pint)fields.int_count;
	*answer->real_count = (Pint)fields.real_count;
	*answer->string_count =
		chars == CHARS_LINES
			? (Pint)((fields.char_count + DATA_RECORD_LINE - 1) / DATA_RECORD_LINE)
			: chars == CHARS_STRING;
	if (answer->type)
		*answer->type = content.type;
	else if (!error)
		error = give_values(&fields,
				    chars == CHARS_LINES ? DATA_RECORD_LINE : fields.char_count,
				    answer);
	draft_finish(&draft);
	return error;
}

static void inquire_fortran(struct place place, Pint *error, const struct fortran_answer *answer)
{
	PHIGS_INQUIRY(error, needs_of(place), answer_fortran(place, answer));
}

#define SIZE_PARAMETERS Pint *error, Pelem_type *type, Pint *ints, Pint *reals, Pint *strings
#define SIZE_ANSWER                                                                           \
	error, &(struct fortran_answer)                                                       \
	{                                                                                     \
		.type = type, .int_count = ints, .real_count = reals, .string_count = strings \
	}

FORTRAN(pqcets, SIZE_PARAMETERS)
{
	inquire_fortran((struct place){ 0 }, SIZE_ANSWER);
}

FORTRAN(pqets, const Pint *structure, const Pint *element, SIZE_PARAMETERS)
{
	inquire_fortran((struct place){ structure, *element }, SIZE_ANSWER);
}

#define CONTENT_PARAMETERS                                                                        \
	const Pint *int_room, const Pint *real_room, const Pint *string_room, Pint *error,        \
		Pint *int_count, Pint *ints, Pint *real_count, Pfloat *reals, Pint *string_count, \
		Pint *lengths, char *strings, size_t string_size
#define CONTENT_ANSWER                                                                             \
	error, &(struct fortran_answer)                                                            \
	{                                                                                          \
		NULL, int_count, real_count, string_count, int_room, real_room, string_room, ints, \
			reals, lengths, strings, string_size                                       \
	}

FORTRAN(pqceco, CONTENT_PARAMETERS)
{
	inquire_fortran((struct place){ 0 }, CONTENT_ANSWER);
}

FORTRAN(pqeco, const Pint *structure, const Pint *element, CONTENT_PARAMETERS)
{
	inquire_fortran((struct place){ structure, *element }, CONTENT_ANSWER);
}
