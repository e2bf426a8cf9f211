/* Element search, and the inquiries of paths. */
#include "phigs/search/search.h"

#include "phigs/answer.h"
#include "phigs/element.h"
#include "phigs/fortran/fortran.h"
#include "phigs/state.h"

#define NOT_FOUND SIZE_MAX

struct type_set {
	bool has[PELEM_NUM_EL_TYPES];
};

static Pint set_types(struct type_set *set, const Pelem_type_list *list, bool value)
{
	if (!list || (list->num_elem_types > 0 && !list->elem_types))
		return PE_NULL_POINTER;
	if (list->num_elem_types < 0)
		return PE_LIST_LENGTH_LT_ZERO;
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

FORTRAN(pels, const Pint *structure, const Pint *start, const Psearch_dir *direction,
	const Pint *included_count, Pelem_type *included, const Pint *excluded_count,
	Pelem_type *excluded, Pint *error, Psearch_status *status, Pint *position)
{
	pelem_search(*structure, *start, *direction,
		     &(Pelem_type_list){ *included_count, included },
		     &(Pelem_type_list){ *excluded_count, excluded }, error, status, position);
}

/* The last answer, since FORTRAN comes back for each of its paths. */
static struct {
	const struct store *store;
	uint64_t revision;
	struct path_request request;
	struct paths paths;
} latest;

void paths_forget(void)
{
	paths_finish(&latest.paths);
	latest.store = NULL;
}

static bool is_latest(const struct store *store, struct path_request request)
{
	return latest.store == store && latest.revision == store_revision(store) &&
	       latest.request.structure == request.structure &&
	       latest.request.ancestors == request.ancestors &&
	       latest.request.order == request.order && latest.request.depth == request.depth;
}

static Pint find_paths(const struct store *store, struct path_request request)
{
	if (is_latest(store, request))
		return 0;
	paths_forget();

	Pint error = paths_find(store, request, &latest.paths);

	if (error)
		return error;
	latest.store = store;
	latest.revision = store_revision(store);
	latest.request = request;
	return 0;
}

Pint answer_paths(const struct store *store, struct path_request request, Pstore memory,
		  Pelem_ref_list_list **paths)
{
	Pint error = find_paths(store, request);

	if (!error)
		error = paths ? pstore_begin(memory) : PE_NULL_POINTER;
	if (error)
		return error;

	const struct paths *found = &latest.paths;
	Pelem_ref *steps =
		pstore_copy(memory, found->steps.items, found->steps.count, sizeof(*steps));
	Pelem_ref_list *lists =
		pstore_copy(memory, found->lists.items, found->lists.count, sizeof(*lists));

	for (size_t i = 0; i < found->lists.count; i++)
		lists[i].elem_refs = steps + (lists[i].elem_refs - found->steps.items);
	*paths = pstore_alloc(memory, 1, sizeof(**paths));
	**paths = (Pelem_ref_list_list){ (Pint)found->lists.count, lists };
	paths_forget();
	return 0;
}

Pint answer_one_path(const struct store *store, struct path_request request,
		     struct path_answer answer)
{
	Pint error = find_paths(store, request);

	if (error)
		return error;
	*answer.count = (Pint)latest.paths.lists.count;
	if (answer.n == 0 || *answer.count == 0)
		return 0;
	if (answer.n < 0 || answer.n > *answer.count)
		return PE_FTN_2002;

	const Pelem_ref_list *path = &latest.paths.lists.items[answer.n - 1];

	*answer.length = path->num_elem_refs;
	if (answer.room < path->num_elem_refs)
		return PE_FTN_2001;
	memcpy(answer.steps, path->elem_refs, (size_t)path->num_elem_refs * sizeof(Pelem_ref));
	return 0;
}

#define PATH_INQUIRY(c_name, fortran_name, ancestors)                                             \
	void c_name(Pint structure, Ppath_order order, Pint depth, Pstore store, Pint *error,     \
		    Pelem_ref_list_list **paths)                                                  \
	{                                                                                         \
		struct path_request request = { structure, ancestors, order, depth };             \
                                                                                                  \
		PHIGS_INQUIRY(error, NEEDS_OPEN,                                                  \
			      answer_paths(phigs.store, request, store, paths));                  \
	}                                                                                         \
	FORTRAN(fortran_name, const Pint *structure, const Ppath_order *order, const Pint *depth, \
		const Pint *room, const Pint *n, Pint *error, Pint *count, Pint *length,          \
		Pelem_ref *steps)                                                                 \
	{                                                                                         \
		struct path_request request = { *structure, ancestors, *order, *depth };          \
		struct path_answer answer = { *room, *n, count, length, steps };                  \
                                                                                                  \
		PHIGS_INQUIRY(error, NEEDS_OPEN, answer_one_path(phigs.store, request, answer));  \
	}

PATH_INQUIRY(pinq_paths_ances, pqpan, true)
PATH_INQUIRY(pinq_paths_descs, pqpde, false)
