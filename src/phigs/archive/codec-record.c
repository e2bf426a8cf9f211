/* PHIGS elements: their integers, reals and characters. */
#include "phigs/archive/codec.h"
#include "phigs/element.h"
#include "phigs/report.h"

/* A kind is KIND_FIRST_RECORD plus the Pelem_type, whose values programs depend on too. */
_Static_assert(PELEM_PICK_ID == 70 && PELEM_RENDERING_COLR_MODEL == 102, "a new type goes last");

void record_write(byte_array *bytes, const struct record *record)
{
	struct fields fields = record_fields(record);

	put_u32(bytes, (uint32_t)fields.int_count);
	put_u32(bytes, (uint32_t)fields.real_count);
	put_u32(bytes, (uint32_t)fields.char_count);
	put_words(bytes, fields.ints, fields.int_count);
	put_words(bytes, fields.reals, fields.real_count);
	put_padded(bytes, fields.chars, fields.char_count);
}

bool record_read(uint32_t kind, struct cursor *cursor, struct element *element, struct error *error)
{
	Pelem_type type = kind - KIND_FIRST_RECORD;
	struct fields fields;

	if (!element_kind(type))
		return FAIL_AS_NEWER(error, "its kind, 0x%x, is unknown", kind);
	fields.int_count = take_u32(cursor);
	fields.real_count = take_u32(cursor);
	fields.char_count = take_u32(cursor);

	Pint *ints = take_words(cursor, fields.int_count);
	Pfloat *reals = take_words(cursor, fields.real_count);

	fields.ints = ints;
	fields.reals = reals;
	fields.chars = take_padded(cursor, fields.char_count);

	Pint refusal = cursor->overrun ? 0 : element_make(type, &fields, element);

	free(ints);
	free(reals);
	return !refusal || FAIL(error, "%s", error_text(refusal));
}
