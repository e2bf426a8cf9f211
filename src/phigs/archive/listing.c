#include "phigs/archive/listing.h"

#include "base/subset.h"
#include "phigs/element.h"
#include "phigs/state.h"

struct listing {
	const struct contents *contents; /* NULL if nothing is kept. */
	uint64_t central_revision;
	struct listing_query query;
	struct family reached; /* Only its ids are used, since its members may have been deleted. */
	ARRAY(Pint) ids;       /* Those of them that the archive held, in order. */
	struct subset listed;  /* By their places in that order. */
};

/* A loop over one may have a loop over the other inside it. */
static struct listing of_all, of_network;

static void forget(struct listing *listing)
{
	listing->contents = NULL;
	family_finish(&listing->reached);
	ARRAY_FINISH(&listing->ids);
	subset_finish(&listing->listed);
}

void listing_forget(void)
{
	forget(&of_all);
	forget(&of_network);
}

static void decide(struct listing *listing, size_t place)
{
	Pint id = listing->ids.items[place];

	subset_set(&listing->listed, place,
		   contents_find(listing->contents, id) &&
			   (!listing->query.conflicting || store_find(phigs.store, id)));
}

static const Pint *find_id(const struct listing *listing, int64_t id)
{
	if (!id_is_numbered(id) || listing->ids.count == 0)
		return NULL;
	return bsearch(&(Pint){ (Pint)id }, listing->ids.items, listing->ids.count, sizeof(Pint),
		       compare_ints);
}

/* After a structure has been changed, created or deleted in one store or the other. */
static void note_change(struct listing *listing, int64_t id, Pstruct_net_source where)
{
	bool in_network = listing->query.in_network;

	if (!listing->contents ||
	    (in_network && family_place(&listing->reached, id) == NOT_IN_FAMILY))
		return;

	const Pint *found = find_id(listing, id);
	bool is_new = !found && contents_find(listing->contents, id);

	if (is_new || (in_network && listing->query.source == where))
		forget(listing);
	else if (found)
		decide(listing, (size_t)(found - listing->ids.items));
}

void archives_note_deletion(Pint structure)
{
	note_change(&of_all, structure, PNET_CSS);
	note_change(&of_network, structure, PNET_CSS);
}

void listing_note_writing(const struct contents *contents, int64_t id)
{
	if (of_all.contents == contents)
		note_change(&of_all, id, PNET_AR);
	if (of_network.contents == contents)
		note_change(&of_network, id, PNET_AR);
}

static void follow_edits(struct listing *listing)
{
	for (const struct structure *changed = store_next_older(phigs.store, NULL);
	     listing->contents && changed &&
	     structure_revision(changed) > listing->central_revision;
	     changed = store_next_older(phigs.store, changed))
		note_change(listing, structure_id(changed), PNET_CSS);
	listing->central_revision = store_revision(phigs.store);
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

static Pint list_afresh(struct listing *listing, const struct contents *contents,
			struct listing_query query)
{
	forget(listing);

	Pint error = reach(contents, query, &listing->reached);

	if (error)
		return error;
	ARRAY_FOR_EACH (member, &listing->reached.members) {
		if (contents_find(contents, structure_id(*member)))
			ARRAY_PUSH(&listing->ids, (Pint)structure_id(*member));
	}
	if (listing->ids.count > 0)
		qsort(listing->ids.items, listing->ids.count, sizeof(Pint), compare_ints);
	listing->contents = contents;
	listing->query = query;
	subset_init(&listing->listed, listing->ids.count);
	for (size_t i = 0; i < listing->ids.count; i++)
		decide(listing, i);
	return 0;
}

Pint listing_answer(const struct contents *contents, struct listing_query query,
		    struct list_window window, Pint_list *list)
{
	struct listing *listing = query.in_network ? &of_network : &of_all;

	follow_edits(listing);

	bool is_kept = listing->contents == contents &&
		       memcmp(&listing->query, &query, sizeof(query)) == 0;
	Pint error = is_kept ? 0 : list_afresh(listing, contents, query);

	if (!error)
		error = list ? answer_window(window, listing->listed.count, list->ints,
					     &list->num_ints)
			     : PE_NULL_POINTER;
	for (Pint i = 0; !error && i < list->num_ints; i++)
		list->ints[i] = listing->ids.items[subset_nth(&listing->listed,
							      (size_t)window.start + (size_t)i)];
	return error;
}
