/* ELEMENT SEARCH. */
#include "phigs/element.h"
#include "phigs/state.h"

#define NOT_FOUND SIZE_MAX

struct type_set {
	bool has[PELEM_NUM_EL_TYPES];
};

static Pint set_types(struct type_set *set, const Pelem_type_list *list, bool value)
{
	Pint error =
		list ? phigs_check_list(list->num_elem_types, list->elem_types) : PE_NULL_POINTER;

	if (error)
		return error;
	for (Pint i = 0; i < list->num_elem_types; i++) {
		Pelem_type type = list->elem_types[i];

		if ((unsigned)type >= PELEM_NUM_EL_TYPES)
			return PE_ENUM_TYPE_INVAL;
		if (type == PELEM_ALL)
			memset(set->has, value, sizeof(set->has));
		set->has[type] = value;
	}
	return 0;
}

/* The first or the last match between two positions. Position 0 holds an element of type NIL. */
static size_t scan(struct structure *structure, const struct type_set *types, size_t from,
		   size_t to, bool wants_last)
{
	struct element_reader reader = structure_read_nearby(structure, MAX(from, 1) - 1);
	size_t found = NOT_FOUND;
	struct element element;

	for (size_t at = from; at <= to && (wants_last || found == NOT_FOUND); at++) {
		bool exists = at > 0 && element_next(&reader, &element);

		if (types->has[exists ? element_phigs_type(&element) : PELEM_NIL])
			found = at;
	}
	return found;
}

/* Elements can only be read forwards, so this steps back by stretches that double. */
static size_t scan_back(struct structure *structure, const struct type_set *types, size_t to)
{
	for (size_t stretch = 8;; stretch *= 2) {
		size_t from = to - MIN(to, stretch), found = scan(structure, types, from, to, true);

		if (found != NOT_FOUND || from == 0)
			return found;
		to = from - 1;
	}
}

static Pint search_elements(Pint id, Pint start, Psearch_dir direction,
			    const Pelem_type_list *included, const Pelem_type_list *excluded,
			    Psearch_status *status, Pint *position)
{
	struct structure *structure = store_find(phigs.store, id);
	struct type_set types = { 0 };

	if (ANY_NULL(status, position))
		return PE_NULL_POINTER;
	if (!structure)
		return PE_BAD_STRUCT;
	if (direction != PDIR_BACKWARD && direction != PDIR_FORWARD)
		return PE_ENUM_TYPE_INVAL;

	Pint error = set_types(&types, included, true);

	if (!error)
		error = set_types(&types, excluded, false);
	if (error)
		return error;

	size_t length = structure_length(structure), from = MIN((size_t)MAX(start, 0), length);
	size_t found = direction == PDIR_FORWARD ? scan(structure, &types, from, length, false)
						 : scan_back(structure, &types, from);

	*status = found == NOT_FOUND ? PSEARCH_STATUS_FAILURE : PSEARCH_STATUS_SUCCESS;
	if (found != NOT_FOUND)
		*position = (Pint)found;
	return 0;
}

void pelem_search(Pint structure, Pint start_elem, Psearch_dir dir, const Pelem_type_list *incl,
		  const Pelem_type_list *excl, Pint *error, Psearch_status *status,
		  Pint *found_elem_ptr)
{
	PHIGS_INQUIRY(
		error, NEEDS_OPEN,
		search_elements(structure, start_elem, dir, incl, excl, status, found_elem_ptr));
}
