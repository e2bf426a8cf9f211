#include "phigs/primitives/fields.h"

#include "phigs/color.h"

static bool take(struct reader *reader, size_t *left, int64_t count)
{
	reader->overran = reader->overran || count < 0 || (uint64_t)count > *left;
	if (reader->overran || count == 0)
		return false;
	*left -= (size_t)count;
	return true;
}

const Pint *read_ints(struct reader *reader, int64_t count)
{
	if (!take(reader, &reader->rest.int_count, count))
		return NULL;
	reader->rest.ints += count;
	return reader->rest.ints - count;
}

const Pfloat *read_reals(struct reader *reader, int64_t count)
{
	if (!take(reader, &reader->rest.real_count, count))
		return NULL;
	reader->rest.reals += count;
	return reader->rest.reals - count;
}

Pint read_int(struct reader *reader)
{
	const Pint *value = read_ints(reader, 1);

	return value ? *value : 0;
}

Pint reader_end(const struct reader *reader)
{
	return reader->overran || reader->rest.int_count > 0 || reader->rest.real_count > 0
		       ? PE_BAD_CONTENT
		       : 0;
}

struct ends read_ends(struct reader *reader, Pint count)
{
	struct ends ends = { read_ints(reader, count), count };

	for (Pint i = 0; ends.after && i < count; i++)
		reader->overran = reader->overran || ends.after[i] < list_start(ends, i);
	return reader->overran || !ends.after ? (struct ends){ 0 } : ends;
}

bool draft_can_read(struct draft *draft, const void *items, int64_t count)
{
	return draft_fail(draft, count < 0 ? PE_LENGTH_LT_0 : 0) &&
	       draft_fail(draft, count > ELEMENT_MAX_VALUES ? PE_EL_TOO_LARGE : 0) &&
	       (count == 0 || DRAFT_HAS(draft, items));
}

void draft_end(struct draft *draft, int64_t *total, Pint length)
{
	*total += length;
	draft_fail(draft, length < 0 ? PE_LENGTH_LT_0 : 0);
	if (draft_fail(draft, *total > ELEMENT_MAX_VALUES ? PE_EL_TOO_LARGE : 0))
		draft_int(draft, (Pint)*total);
}

Pint draft_ends(struct draft *draft, const Pint *ends, Pint count)
{
	int64_t total = 0;

	for (Pint i = 0; draft_can_read(draft, ends, count) && i < count; i++)
		draft_end(draft, &total, ends[i] < total ? -1 : ends[i] - (Pint)total);
	return draft->error ? 0 : (Pint)total;
}

void draft_columns(struct draft *draft, int64_t count, const Pfloat *const *columns,
		   size_t dimensions)
{
	for (size_t axis = 0; axis < dimensions; axis++) {
		if (!draft_can_read(draft, columns[axis], count))
			return;
	}

	Pfloat *reals = draft_more_reals(draft, count * (int64_t)dimensions);

	for (size_t axis = 0; reals && axis < dimensions; axis++) {
		for (size_t i = 0; i < (size_t)count; i++)
			reals[i * dimensions + axis] = columns[axis][i];
	}
}

Pint check_color_model(Pint model)
{
	return model == PINDIRECT || is_color_model(model) ? 0 : PE_BAD_COLR_MODEL;
}

void draft_color(struct draft *draft, Pint model, const Pcoval *color)
{
	if (!draft_fail(draft, check_color_model(model)))
		return;
	if (model == PINDIRECT)
		draft_int(draft, color->ind);
	else
		draft_reals(draft, &color->direct.rgb, 3);
}

void draft_fortran_color(struct draft *draft, Pint model, Pint per_color, const Pint *indices,
			 const Pfloat *components, size_t which)
{
	if (!draft_fail(draft, check_color_model(model)))
		return;
	if (model == PINDIRECT)
		draft_int(draft, indices[which]);
	else if (draft_fail(draft, per_color == 3 ? 0 : PE_BAD_COLR))
		draft_reals(draft, components + 3 * which, 3);
}

Pcoval color_value(Pint model, const Pint *index, const Pfloat *components)
{
	if (model == PINDIRECT)
		return (Pcoval){ .ind = *index };
	return (Pcoval){ .direct.rgb = { components[0], components[1], components[2] } };
}
