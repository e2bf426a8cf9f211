#include "phigs/archive/archive.h"

#include "phigs/archive/listing.h"
#include "phigs/archive/transaction.h"

/* Less waste than this is not worth a new file. */
#define TIDY_MIN_WASTE 65536

static void note_saved(struct contents *contents, const struct transaction *transaction,
		       const struct family *family)
{
	ARRAY_FOR_EACH (key, &transaction->new_keys)
		contents_add_asset(contents, *key);
	contents_hold(contents, family, transaction->bytes.count);
}

/* Rewrites a file that is mostly superseded. If that fails, the old file is still right. */
static void tidy(struct archive *archive)
{
	struct contents *contents = &archive->contents;
	struct transaction transaction = { 0 };
	struct family all = { 0 };
	struct error ignored;

	if (!archive->journal.claimed ||
	    archive->journal.length < 2 * contents->held_size + TIDY_MIN_WASTE)
		return;
	contents_list(contents, &all);
	family_extend(&all, KIN_PARTS);
	if (transaction_save(&transaction, &all, &(struct contents){ 0 }, &ignored) &&
	    journal_replace(&archive->journal, &transaction.bytes, &ignored)) {
		contents_forget_assets(contents);
		note_saved(contents, &transaction, &all);
	}
	archive->next_tidy_length = 2 * archive->journal.length;
	transaction_finish(&transaction);
	family_finish(&all);
}

static bool conclude(struct archive *archive, struct transaction *transaction, bool ok,
		     struct error *error)
{
	transaction_finish(transaction);
	if (!ok)
		error_prefix(error, "%s: ", archive->name);
	else if (archive->journal.length >= archive->next_tidy_length)
		tidy(archive);
	return ok;
}

bool archive_save(struct archive *archive, struct family *family, struct error *error)
{
	struct transaction transaction = { 0 };

	if (family->members.count == 0)
		return true;
	family_extend(family, KIN_PARTS);

	bool ok = transaction_save(&transaction, family, &archive->contents, error) &&
		  journal_append(&archive->journal, &transaction.bytes, error);

	if (ok) {
		store_copy_family(archive->contents.store, family);
		note_saved(&archive->contents, &transaction, family);
		ARRAY_FOR_EACH (member, &family->members)
			listing_note_writing(&archive->contents, structure_id(*member));
	}
	return conclude(archive, &transaction, ok, error);
}

bool archive_delete(struct archive *archive, const struct family *family, struct error *error)
{
	struct transaction transaction = { 0 };

	if (family->members.count == 0)
		return true;
	transaction_delete(&transaction, family);

	bool ok = journal_append(&archive->journal, &transaction.bytes, error);

	for (size_t i = 0; ok && i < family->members.count; i++) {
		int64_t id = structure_id(family->members.items[i]);

		contents_drop(&archive->contents, id);
		listing_note_writing(&archive->contents, id);
	}
	return conclude(archive, &transaction, ok, error);
}

enum journal_status archive_open(struct archive *archive, const char *name, bool for_writing,
				 struct error *error)
{
	struct replay replay = { .contents = &archive->contents };

	*archive = (struct archive){ .contents.store = store_create() };

	enum journal_status status = journal_open(&archive->journal, name, for_writing,
						  transaction_replay, &replay, error);

	replay_finish(&replay);
	if (status == JOURNAL_OK) {
		archive->name = alloc_string(name);
	} else {
		error_prefix(error, "%s: ", name);
		contents_finish(&archive->contents);
	}
	return status;
}

void archive_close(struct archive *archive)
{
	tidy(archive);
	journal_finish(&archive->journal);
	contents_finish(&archive->contents);
	free(archive->name);
}
