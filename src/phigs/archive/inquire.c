/* What a program can ask about an archive's structures. */
#include "phigs/answer.h"
#include "phigs/archive/open.h"
#include "phigs/element.h"
#include "phigs/fortran/fortran.h"
#include "phigs/search/path-calls.h"
#include "phigs/state.h"

/* Which of the archive's structures are wanted. It is compared as bytes. */
struct question {
	Pint conflicting, in_network, root;
	Pstruct_net_source source;
};

static Pint find_candidates(const struct contents *contents, struct question question,
			    struct family *family)
{
	if (!question.in_network) {
		contents_list(contents, family);
		return 0;
	}
	if (question.source != PNET_CSS && question.source != PNET_AR)
		return PE_ENUM_TYPE_INVAL;
	family_add(family, question.source == PNET_CSS ? store_find(phigs.store, question.root)
						       : contents_find(contents, question.root));
	family_extend(family, KIN_DESCENDANTS);
	return family->members.count > 0 ? 0 : PE_BAD_STRUCT;
}

/* The last answer, since FORTRAN comes back for each of its members. */
static struct {
	const struct store *store;
	uint64_t revision, central_revision;
	struct question question;
	ARRAY(Pint) ids;
} latest;

void archives_forget_answer(void)
{
	ARRAY_FINISH(&latest.ids);
	latest.store = NULL;
}

/* An edit can change only the answer about a central network. */
static uint64_t central_revision(struct question question)
{
	return question.in_network && question.source == PNET_CSS
		       ? store_revision(phigs.store)
		       : store_numbering_revision(phigs.store);
}

static Pint find_ids(const struct contents *contents, struct question question)
{
	struct family family = { 0 };

	if (latest.store == contents->store && latest.revision == contents->revision &&
	    latest.central_revision == central_revision(question) &&
	    memcmp(&latest.question, &question, sizeof(question)) == 0)
		return 0;
	archives_forget_answer();

	Pint error = find_candidates(contents, question, &family);

	ARRAY_FOR_EACH (member, &family.members) {
		int64_t id = structure_id(*member);

		if (contents_find(contents, id) &&
		    (!question.conflicting || store_find(phigs.store, id)))
			ARRAY_PUSH(&latest.ids, (Pint)id);
	}
	family_finish(&family);
	if (latest.ids.count > 0)
		qsort(latest.ids.items, latest.ids.count, sizeof(Pint), compare_ints);
	latest.store = error ? NULL : contents->store;
	latest.revision = contents->revision;
	latest.central_revision = central_revision(question);
	latest.question = question;
	return error;
}

static Pint answer_ids(Pint id, struct question question, struct list_window window, Pint_list *ids)
{
	const struct archive *archive = archives_find(id);
	Pint error = archive ? find_ids(&archive->contents, question) : PE_AR_NOT_OPEN;

	return error ? error : answer_ints(window, latest.ids.items, latest.ids.count, ids);
}

static Pint answer_all_ids(Pint id, Pint room, Pint *total, Pint *ids)
{
	Pint error = answer_ids(id, (struct question){ 0 }, (struct list_window){ room, 0, total },
				&(Pint_list){ 0, ids });

	return !error && *total > room ? PE_FTN_2001 : error;
}

void pret_struct_ids(Pint archive, Pint room, Pint start, Pint_list *ids, Pint *total)
{
	struct list_window window = { room, start, total };

	PHIGS_CALL(Pfn_ret_struct_ids, NEEDS_ARCHIVE,
		   answer_ids(archive, (struct question){ 0 }, window, ids));
}

void pinq_all_conf_structs(Pint archive, Pint room, Pint start, Pint *error, Pint_list *ids,
			   Pint *total)
{
	struct question question = { .conflicting = true };
	struct list_window window = { room, start, total };

	PHIGS_INQUIRY(error, NEEDS_ARCHIVE, answer_ids(archive, question, window, ids));
}

void pinq_conf_structs_net(Pint archive, Pint structure, Pstruct_net_source source, Pint room,
			   Pint start, Pint *error, Pint_list *ids, Pint *total)
{
	struct question question = { true, true, structure, source };
	struct list_window window = { room, start, total };

	PHIGS_INQUIRY(error, NEEDS_ARCHIVE, answer_ids(archive, question, window, ids));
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
