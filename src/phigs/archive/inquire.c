/* What a program can ask about an archive's structures. */
#include "phigs/archive/listing.h"
#include "phigs/archive/open.h"
#include "phigs/fortran/fortran.h"
#include "phigs/search/path-calls.h"
#include "phigs/state.h"

static Pint answer_ids(Pint id, struct listing_query query, struct list_window window,
		       Pint_list *ids)
{
	const struct archive *archive = archives_find(id);

	return archive ? listing_answer(&archive->contents, query, window, ids) : PE_AR_NOT_OPEN;
}

static Pint answer_all_ids(Pint id, Pint room, Pint *total, Pint *ids)
{
	Pint error = answer_ids(id, (struct listing_query){ 0 },
				(struct list_window){ room, 0, total }, &(Pint_list){ 0, ids });

	return !error && *total > room ? PE_FTN_2001 : error;
}

void pret_struct_ids(Pint archive, Pint room, Pint start, Pint_list *ids, Pint *total)
{
	struct list_window window = { room, start, total };

	PHIGS_CALL(Pfn_ret_struct_ids, NEEDS_ARCHIVE,
		   answer_ids(archive, (struct listing_query){ 0 }, window, ids));
}

void pinq_all_conf_structs(Pint archive, Pint room, Pint start, Pint *error, Pint_list *ids,
			   Pint *total)
{
	struct listing_query query = { .conflicting = true };
	struct list_window window = { room, start, total };

	PHIGS_INQUIRY(error, NEEDS_ARCHIVE, answer_ids(archive, query, window, ids));
}

void pinq_conf_structs_net(Pint archive, Pint structure, Pstruct_net_source source, Pint room,
			   Pint start, Pint *error, Pint_list *ids, Pint *total)
{
	struct listing_query query = { true, true, structure, source };
	struct list_window window = { room, start, total };

	PHIGS_INQUIRY(error, NEEDS_ARCHIVE, answer_ids(archive, query, window, ids));
}

FORTRAN(prsid, const Pint *archive, const Pint *room, Pint *total, Pint *ids)
{
	PHIGS_CALL(Pfn_ret_struct_ids, NEEDS_ARCHIVE, answer_all_ids(*archive, *room, total, ids));
}

/* Gives the archive's store, if it holds the structure. */
static Pint find_store(Pint id, Pint structure, const struct store **store)
{
	const struct archive *archive = archives_find(id);

	if (!archive)
		return PE_AR_NOT_OPEN;
	*store = archive->contents.store;
	return contents_find(&archive->contents, structure) ? 0 : PE_BAD_STRUCT;
}

static Pint retrieve_paths(Pint id, struct path_request request, Pstore memory,
			   Pelem_ref_list_list **paths)
{
	const struct store *store = NULL;
	Pint error = find_store(id, request.structure, &store);

	return error ? error : answer_paths(store, request, memory, paths);
}

static Pint retrieve_one_path(Pint id, struct path_request request, struct path_answer answer)
{
	const struct store *store = NULL;
	Pint error = find_store(id, request.structure, &store);

	return error ? error : answer_one_path(store, request, answer);
}

#define PATH_RETRIEVAL(name, fortran_name, ancestors)                                           \
	void p##name(Pint archive, Pint structure, Ppath_order order, Pint depth, Pstore store, \
		     Pelem_ref_list_list **paths)                                               \
	{                                                                                       \
		struct path_request request = { structure, ancestors, order, depth };           \
                                                                                                \
		PHIGS_CALL(Pfn_##name, NEEDS_ARCHIVE,                                           \
			   retrieve_paths(archive, request, store, paths));                     \
	}                                                                                       \
	FORTRAN(fortran_name, const Pint *archive, const Pint *structure,                       \
		const Ppath_order *order, const Pint *depth, const Pint *room, const Pint *n,   \
		Pint *count, Pint *length, Pelem_ref *steps)                                    \
	{                                                                                       \
		struct path_request request = { *structure, ancestors, *order, *depth };        \
		struct path_answer answer = { *room, *n, count, length, steps };                \
                                                                                                \
		PHIGS_CALL(Pfn_##name, NEEDS_ARCHIVE,                                           \
			   retrieve_one_path(*archive, request, answer));                       \
	}

PATH_RETRIEVAL(ret_paths_ances, prepan, true)
PATH_RETRIEVAL(ret_paths_descs, prepde, false)
