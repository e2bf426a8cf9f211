#include "phigs/input/records.h"

#include "phigs/fortran/fortran.h"

/* No layout has more integers than this, nor more reals. */
#define MOST_WORDS 20

/*
 * A layout goes through the C record's four-byte members in order: 'i' is the next integer, 'r' the
 * next real, and '.' a member that FORTRAN leaves out. '-' is an integer that nothing uses.
 */
#define PEN "-iiiiiri" /* Three source flags, an index, a type, a size and a colour. */
#define INTERIOR "-iiiiiii"
#define EDGE "iiiiiiiri"

static const char *locator_layout(const struct setup *setup, Pint control)
{
	if (setup->pet == PLOC_RUB_BAND)
		return PEN;
	if (setup->pet != PLOC_RECT)
		return "";
	if (control == PFLAG_LINE)
		return "i" PEN;
	return control == PFLAG_FILL ? "i" INTERIOR : "i" INTERIOR EDGE;
}

/* `control` is the record's first integer. */
static const char *layout_of(const struct setup *setup, Pin_class class, size_t dimensions,
			     Pint control)
{
	bool has_pen = setup->pet == PSTROKE_MARKER || setup->pet == PSTROKE_LINE;

	if (class == PIN_LOC)
		return locator_layout(setup, control);
	if (class == PIN_STROKE && dimensions == 2)
		return has_pen ? "iirr.r" PEN : "iirr.r";
	if (class == PIN_STROKE)
		return has_pen ? "iirrrr" PEN : "iirrrr";
	if (class == PIN_VAL)
		return "rr";
	return class == PIN_STRING ? "ii" : "";
}

static Pint unpack_words(const struct data_record *record, const char *layout, char *member)
{
	Pint ints = 0, reals = 0;

	for (; *layout; member += *layout++ == '-' ? 0 : sizeof(Pint)) {
		ints += *layout == 'i' || *layout == '-';
		reals += *layout == 'r';
		if (ints > record->int_count || reals > record->real_count)
			return PE_BAD_DATA_REC;
		if (*layout == 'i')
			memcpy(member, &record->ints[ints - 1], sizeof(Pint));
		if (*layout == 'r')
			memcpy(member, &record->reals[reals - 1], sizeof(Pfloat));
	}
	return 0;
}

static void pack_words(struct data_record *record, const char *layout, const char *member)
{
	for (; *layout; member += *layout++ == '-' ? 0 : sizeof(Pint)) {
		if (*layout == '-')
			record->ints[record->int_count++] = 0;
		if (*layout == 'i')
			memcpy(&record->ints[record->int_count++], member, sizeof(Pint));
		if (*layout == 'r')
			memcpy(&record->reals[record->real_count++], member, sizeof(Pfloat));
	}
}

void intake_record(struct intake *intake, Pin_class class, Pint line_count, const char *lines)
{
	struct setup *setup = &intake->setup;
	size_t dimensions = setup->is_flat ? 2 : 3;
	bool has_prompts = class == PIN_CHOICE && setup->pet == PCHOICE_PR_ECHO;
	bool has_labels = class == PIN_CHOICE &&
			  (setup->pet == PCHOICE_STRING_PR || setup->pet == PCHOICE_STRING_IN);
	struct data_record record;

	/* Where nothing is needed, programs pass a record that they never packed. */
	if (!has_prompts && !has_labels && !*layout_of(setup, class, dimensions, 0))
		return;
	if (intake->fault || !intake_fail(intake, data_record_unpack(lines, line_count, &record)))
		return;
	if (has_prompts)
		intake_prompts(intake, record.int_count, record.ints);
	if (has_labels)
		intake_labels(intake, record.string_count, record.strings);

	Pint control = record.int_count > 0 ? record.ints[0] : 0;

	intake_fail(intake, unpack_words(&record, layout_of(setup, class, dimensions, control),
					 (char *)&setup->data));
	data_record_finish(&record);
}

Pint setup_pack(const struct setup *setup, Pin_class class, size_t dimensions, Pint room,
		Pint *line_count, char *lines)
{
	Pint ints[MOST_WORDS];
	Pfloat reals[MOST_WORDS];
	Pint control = (Pint)setup->data.locator.pets.pet_r5.line_fill_ctrl_flag;
	struct data_record record = { .ints = ints,
				      .reals = reals,
				      .string_count = (Pint)setup->labels.count,
				      .strings = setup->labels.items };

	pack_words(&record, layout_of(setup, class, dimensions, control),
		   (const char *)&setup->data);
	if (setup->prompts.count > 0) {
		record.int_count = (Pint)setup->prompts.count;
		record.ints = (Pint *)setup->prompts.items;
	}
	return data_record_pack(&record, room, line_count, lines);
}
