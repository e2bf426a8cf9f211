/* Opening and closing archives, and the state that goes with them. */
#include "phigs/archive/open.h"

#include "phigs/answer.h"
#include "phigs/archive/listing.h"
#include "phigs/fortran/fortran.h"
#include "phigs/search/path-calls.h"
#include "phigs/state.h"

#define NO_UNIT (-1)

/* The first phigs.open_archives are in use, oldest first. */
static struct slot {
	Pint id, unit;
	struct archive archive;
} slots[MAX_OPEN_ARCHIVES];

static struct slot *find_slot(Pint id)
{
	for (int i = 0; i < phigs.open_archives; i++) {
		if (slots[i].id == id)
			return &slots[i];
	}
	return NULL;
}

struct archive *archives_find(Pint id)
{
	struct slot *slot = find_slot(id);

	return slot ? &slot->archive : NULL;
}

static Pint open_archive(Pint id, const char *name, Pint unit)
{
	struct error error;

	if (!name)
		return PE_NULL_POINTER;
	if (find_slot(id))
		return PE_DUP_AR_ID;
	if (phigs.open_archives == MAX_OPEN_ARCHIVES)
		return PE_MAX_AR;

	struct slot *slot = &slots[phigs.open_archives];
	enum journal_status status = archive_open(&slot->archive, name, true, &error);

	if (status != JOURNAL_OK)
		return phigs_failure(status == JOURNAL_INVALID ? PE_BAD_AR : PE_AR_CANT_OPEN,
				     &error);
	slot->id = id;
	slot->unit = unit;
	phigs.open_archives++;
	return 0;
}

static Pint close_archive(Pint id)
{
	struct slot *slot = find_slot(id);

	if (!slot)
		return PE_AR_NOT_OPEN;
	paths_forget();
	listing_forget();
	archive_close(&slot->archive);
	memmove(slot, slot + 1, (size_t)(slots + --phigs.open_archives - slot) * sizeof(*slot));
	return 0;
}

void archives_close_all(void)
{
	while (phigs.open_archives > 0)
		close_archive(slots[0].id);
}

static Pint set_resolution(Pconf_res archival, Pconf_res retrieval)
{
	if ((unsigned)archival > PRES_UPD || (unsigned)retrieval > PRES_UPD)
		return PE_ENUM_TYPE_INVAL;
	phigs.archival_resolution = archival;
	phigs.retrieval_resolution = retrieval;
	return 0;
}

static Pint answer_resolution(Pconf_res *archival, Pconf_res *retrieval)
{
	if (ANY_NULL(archival, retrieval))
		return PE_NULL_POINTER;
	*archival = phigs.archival_resolution;
	*retrieval = phigs.retrieval_resolution;
	return 0;
}

static Pint answer_files(Pstore store, Par_file_list **list)
{
	Pint error = list ? pstore_begin(store) : PE_NULL_POINTER;

	if (error)
		return error;

	Par_file *files = pstore_alloc(store, (size_t)phigs.open_archives, sizeof(*files));

	for (int i = 0; i < phigs.open_archives; i++) {
		const char *name = slots[i].archive.name;

		files[i] = (Par_file){ slots[i].id, pstore_string(store, name, strlen(name)) };
	}
	*list = pstore_copy(store, &(Par_file_list){ phigs.open_archives, files }, 1,
			    sizeof(**list));
	return 0;
}

static Pint answer_one_file(Pint room, Pint start, Pint *total, Pint *id, Pint *unit)
{
	Pint copied = 0;
	Pint error = answer_window((struct list_window){ room, start, total },
				   (size_t)phigs.open_archives, id, &copied);

	if (copied > 0) {
		*id = slots[start].id;
		*unit = slots[start].unit;
	}
	return error;
}

void popen_ar_file(Pint archive, const char *archive_file)
{
	PHIGS_CALL(Pfn_open_ar_file, NEEDS_OPEN, open_archive(archive, archive_file, NO_UNIT));
}

void pclose_ar_file(Pint archive)
{
	PHIGS_CALL(Pfn_close_ar_file, NEEDS_ARCHIVE, close_archive(archive));
}

void pset_conf_res(Pconf_res archival_res, Pconf_res retrieval_res)
{
	PHIGS_CALL(Pfn_set_conf_res, NEEDS_OPEN, set_resolution(archival_res, retrieval_res));
}

void pinq_conf_res(Pint *error, Pconf_res *archive_res, Pconf_res *retrieve_res)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, answer_resolution(archive_res, retrieve_res));
}

void pinq_ar_files(Pstore store, Pint *error, Par_file_list **ar_files)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, answer_files(store, ar_files));
}

FORTRAN(poparf, const Pint *archive, const Pint *unit)
{
	char path[PATH_MAX];

	fortran_unit_path(*unit, path);
	PHIGS_CALL(Pfn_open_ar_file, NEEDS_OPEN, open_archive(*archive, path, *unit));
}

FORTRAN(pqarf, const Pint *n, Pint *error, Pint *total, Pint *archive, Pint *unit)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, answer_one_file(FORTRAN_MEMBER(*n), total, archive, unit));
}
