#include "phigs/archive/listing.h"

#include "base/subset.h"
#include "phigs/element.h"
#include "phigs/state.h"

static struct {
	const struct store *store; /* The archive's. NULL if nothing is kept. */
	uint64_t revision, central_revision;
	struct listing_query query;
	struct family reached; /* Only its ids are used, since its members may have been deleted. */
	ARRAY(Pint) ids;       /* Those of them that the archive holds, in order. */
	struct subset listed;  /* By their places in that order. */
} kept;

void listing_forget(void)
{
	kept.store = NULL;
	family_finish(&kept.reached);
	ARRAY_FINISH(&kept.ids);
	subset_finish(&kept.listed);
}

/* After a change to a structure of the central store. */
static void note_change(int64_t id, bool exists)
{
	if (kept.query.in_network && kept.query.source == PNET_CSS) {
		if (family_place(&kept.reached, id) != NOT_IN_FAMILY)
			listing_forget();
		return;
	}
	if (!kept.query.conflicting || !id_is_numbered(id) || kept.ids.count == 0)
		return;

	const Pint *found = bsearch(&(Pint){ (Pint)id }, kept.ids.items, kept.ids.count,
				    sizeof(Pint), compare_ints);

	if (found)
		subset_set(&kept.listed, (size_t)(found - kept.ids.items), exists);
}

void archives_note_deletion(Pint structure)
{
	note_change(structure, false);
}

static void follow_edits(void)
{
	for (const struct structure *changed = store_next_older(phigs.store, NULL);
	     kept.store && changed && structure_revision(changed) > kept.central_revision;
	     changed = store_next_older(phigs.store, changed))
		note_change(structure_id(changed), true);
}

static Pint reach(const struct contents *contents, struct listing_query query,
		  struct family *family)
{
	if (!query.in_network) {
		contents_list(contents, family);
		return 0;
	}
	if (query.source != PNET_CSS && query.source != PNET_AR)
		return PE_ENUM_TYPE_INVAL;
	family_add(family, query.source == PNET_CSS ? store_find(phigs.store, query.root)
						    : contents_find(contents, query.root));
	family_extend(family, KIN_DESCENDANTS);
	return family->members.count > 0 ? 0 : PE_BAD_STRUCT;
}

static Pint list_afresh(const struct contents *contents, struct listing_query query)
{
	listing_forget();

	Pint error = reach(contents, query, &kept.reached);

	if (error)
		return error;
	ARRAY_FOR_EACH (member, &kept.reached.members) {
		if (contents_find(contents, structure_id(*member)))
			ARRAY_PUSH(&kept.ids, (Pint)structure_id(*member));
	}
	if (kept.ids.count > 0)
		qsort(kept.ids.items, kept.ids.count, sizeof(Pint), compare_ints);
	subset_init(&kept.listed, kept.ids.count);
	for (size_t i = 0; i < kept.ids.count; i++)
		subset_set(&kept.listed, i,
			   !query.conflicting || store_find(phigs.store, kept.ids.items[i]));
	kept.store = contents->store;
	kept.revision = contents->revision;
	kept.query = query;
	return 0;
}

Pint listing_answer(const struct contents *contents, struct listing_query query,
		    struct list_window window, Pint_list *list)
{
	follow_edits();

	bool is_kept = kept.store == contents->store && kept.revision == contents->revision &&
		       memcmp(&kept.query, &query, sizeof(query)) == 0;
	Pint error = is_kept ? 0 : list_afresh(contents, query);

	kept.central_revision = store_revision(phigs.store);
	if (!error)
		error = list ? answer_window(window, kept.listed.count, list->ints, &list->num_ints)
			     : PE_NULL_POINTER;
	for (Pint i = 0; !error && i < list->num_ints; i++)
		list->ints[i] =
			kept.ids.items[subset_nth(&kept.listed, (size_t)window.start + (size_t)i)];
	return error;
}
