/* The open structure: its element pointer, and the edits of runs of its elements. */
#include "phigs/element.h"
#include "phigs/state.h"
#include "phigs/structures/family.h"

/* Copying a structure into itself doubles it, so a short loop could otherwise fill any memory. */
#define COPY_MAX_LENGTH 100000000

static Pint open_structure(Pint id)
{
	phigs.open_structure = store_open(phigs.store, id);
	phigs.element_pointer = structure_length(phigs.open_structure);
	return 0;
}

static Pint close_structure(void)
{
	phigs.open_structure = NULL;
	phigs.element_pointer = 0;
	return 0;
}

static Pint set_edit_mode(Pedit_mode mode)
{
	if (mode != PEDIT_INSERT && mode != PEDIT_REPLACE)
		return PE_ENUM_TYPE_INVAL;
	phigs.edit_mode = mode;
	return 0;
}

static size_t clamp_position(int64_t position)
{
	return (size_t)CLAMP(position, 0, (int64_t)structure_length(phigs.open_structure));
}

static Pint point_at(int64_t position)
{
	phigs.element_pointer = clamp_position(position);
	return 0;
}

/* The position of the first such label after `position`, or 0. */
static size_t find_label(size_t position, Pint label)
{
	struct element_reader reader = structure_read_nearby(phigs.open_structure, position);

	for (struct element element; element_next(&reader, &element);) {
		position++;
		if (element_phigs_type(&element) == PELEM_LABEL &&
		    record_fields(&element.record).ints[0] == label)
			return position;
	}
	return 0;
}

static Pint point_at_label(Pint label)
{
	size_t position = find_label(phigs.element_pointer, label);

	if (!position)
		return PE_NO_LABEL;
	phigs.element_pointer = position;
	return 0;
}

static Pint delete_after(size_t position, size_t count)
{
	structure_discard(phigs.store, phigs.open_structure, position, count);
	phigs.element_pointer = position;
	return 0;
}

static Pint delete_range(int64_t from, int64_t to)
{
	size_t first = MAX(clamp_position(MIN(from, to)), 1), last = clamp_position(MAX(from, to));

	return last > 0 ? delete_after(first - 1, last - first + 1) : 0;
}

static Pint delete_between_labels(Pint first_label, Pint second_label)
{
	size_t first = find_label(phigs.element_pointer, first_label);
	size_t second = first ? find_label(first, second_label) : 0;

	return second ? delete_after(first, second - first - 1) : PE_NO_LABELS;
}

static Pint copy_elements(Pint id)
{
	const struct structure *source = store_find(phigs.store, id);
	struct sequence copy = { 0 }; /* The source may be the open structure. */
	struct element element;

	if (!source)
		return 0;
	if (structure_length(source) + structure_length(phigs.open_structure) > COPY_MAX_LENGTH)
		return PE_OFLOW_CSS;
	for (struct element_reader reader = structure_read(source, 0);
	     element_next(&reader, &element);)
		sequence_insert(&copy, copy.count, &element);
	for (struct sequence_position at = { 0 }; sequence_read(&copy, &at, &element);)
		structure_insert(phigs.open_structure, phigs.element_pointer++, &element);
	sequence_finish(&copy);
	return 0;
}

static Pint answer_open_structure(Popen_struct_status *status, Pint *id)
{
	if (ANY_NULL(status, id))
		return PE_NULL_POINTER;
	*status = phigs.open_structure ? PSTRUCT_OPEN : PSTRUCT_NONE;
	if (phigs.open_structure)
		*id = (Pint)structure_id(phigs.open_structure);
	return 0;
}

void popen_struct(Pint structure)
{
	PHIGS_CALL(Pfn_open_struct, NEEDS_NO_STRUCTURE, open_structure(structure));
}

void pclose_struct(void)
{
	PHIGS_CALL(Pfn_close_struct, NEEDS_STRUCTURE, close_structure());
}

void pset_edit_mode(Pedit_mode edit_mode)
{
	PHIGS_CALL(Pfn_set_edit_mode, NEEDS_OPEN, set_edit_mode(edit_mode));
}

void pcopy_all_elems_struct(Pint structure)
{
	PHIGS_CALL(Pfn_copy_all_elems_struct, NEEDS_STRUCTURE, copy_elements(structure));
}

void pset_elem_ptr(Pint elem_ptr_value)
{
	PHIGS_CALL(Pfn_set_elem_ptr, NEEDS_STRUCTURE, point_at(elem_ptr_value));
}

void poffset_elem_ptr(Pint elem_ptr_offset)
{
	PHIGS_CALL(Pfn_offset_elem_ptr, NEEDS_STRUCTURE,
		   point_at((int64_t)phigs.element_pointer + elem_ptr_offset));
}

void pset_elem_ptr_label(Pint label_id)
{
	PHIGS_CALL(Pfn_set_elem_ptr_label, NEEDS_STRUCTURE, point_at_label(label_id));
}

void pdel_elem(void)
{
	PHIGS_CALL(Pfn_del_elem, NEEDS_STRUCTURE,
		   phigs.element_pointer > 0 ? delete_after(phigs.element_pointer - 1, 1) : 0);
}

void pdel_elem_range(Pint elem_ptr1_value, Pint elem_ptr2_value)
{
	PHIGS_CALL(Pfn_del_elem_range, NEEDS_STRUCTURE,
		   delete_range(elem_ptr1_value, elem_ptr2_value));
}

void pdel_elems_labels(Pint label1_id, Pint label2_id)
{
	PHIGS_CALL(Pfn_del_elems_labels, NEEDS_STRUCTURE,
		   delete_between_labels(label1_id, label2_id));
}

void pinq_edit_mode(Pint *error, Pedit_mode *edit_mode)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, GIVE(edit_mode, phigs.edit_mode));
}

void pinq_open_struct(Pint *error, Popen_struct_status *status, Pint *structure)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, answer_open_structure(status, structure));
}

void pinq_elem_ptr(Pint *error, Pint *elem_ptr_value)
{
	PHIGS_INQUIRY(error, NEEDS_STRUCTURE, GIVE(elem_ptr_value, (Pint)phigs.element_pointer));
}
