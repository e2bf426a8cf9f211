/* The inquiries of paths, in both languages. */
#include "phigs/search/path-calls.h"

#include "phigs/answer.h"
#include "phigs/fortran/fortran.h"
#include "phigs/state.h"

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
