/* Archiving, retrieving and deleting: three operations, each on three kinds of selection. */
#include "phigs/archive/open.h"
#include "phigs/state.h"

enum scope {
	SCOPE_LISTED,
	SCOPE_NETWORKS,
	SCOPE_ALL,
};

struct selection {
	struct family found; /* Numbered structures. */
	ARRAY(Pint) missing; /* Listed, but not there. */
};

/* `contents` is NULL for the central store. */
static struct structure *find(const struct contents *contents, int64_t id)
{
	if (contents)
		return contents_find(contents, id);
	return id_is_numbered(id) ? store_find(phigs.store, id) : NULL;
}

static void select_structures(struct selection *selection, const struct contents *contents,
			      enum scope scope, const Pint_list *ids)
{
	struct family reached = { 0 };

	if (scope == SCOPE_ALL)
		family_add_numbered(&reached, contents ? contents->store : phigs.store);
	for (Pint i = 0; i < ids->num_ints; i++) {
		struct structure *structure = find(contents, ids->ints[i]);

		family_add(&reached, structure);
		if (!structure)
			ARRAY_PUSH(&selection->missing, ids->ints[i]);
	}
	if (scope == SCOPE_NETWORKS)
		family_extend(&reached, KIN_DESCENDANTS);
	ARRAY_FOR_EACH (member, &reached.members)
		family_add(&selection->found, find(contents, structure_id(*member)));
	family_finish(&reached);
}

static Pint check_conflict(Pconf_res resolution, const struct contents *destination, int64_t id)
{
	if (resolution != PRES_ABANDON || !find(destination, id))
		return 0;
	phigs_explain("structure %d", (Pint)id);
	return PE_NAME_CONFLICT;
}

/* Leaves in the family those that are to be copied. */
static Pint resolve(struct family *family, Pconf_res resolution, const struct contents *destination)
{
	struct family kept = { 0 };
	Pint error = 0;

	for (size_t i = 0; !error && i < family->members.count; i++) {
		struct structure *member = family->members.items[i];

		error = check_conflict(resolution, destination, structure_id(member));
		if (resolution == PRES_UPD || !find(destination, structure_id(member)))
			family_add(&kept, member);
	}
	family_finish(family);
	*family = kept;
	return error;
}

static Pint save(struct archive *archive, struct selection *selection)
{
	Pint conflict = resolve(&selection->found, phigs.archival_resolution, &archive->contents);
	struct error error;

	if (conflict)
		return conflict;
	if (!archive_save(archive, &selection->found, &error))
		return phigs_failure(PE_AR_FULL, &error);
	return selection->missing.count > 0 ? PE_IGNORE_STRUCTS : 0;
}

static Pint retrieve(struct archive *archive, struct selection *selection)
{
	Pconf_res resolution = phigs.retrieval_resolution;
	struct structure *open = phigs.open_structure;
	uint64_t open_revision = open ? structure_revision(open) : 0;
	Pint error = resolve(&selection->found, resolution, NULL);

	(void)archive;
	for (size_t i = 0; !error && i < selection->missing.count; i++)
		error = check_conflict(resolution, NULL, selection->missing.items[i]);
	if (error)
		return error;
	ARRAY_FOR_EACH (id, &selection->missing) {
		if (resolution == PRES_UPD || !store_find(phigs.store, *id)) {
			store_open_empty(phigs.store, *id);
			error = PE_AR_NO_STRUCT_EMPTY;
		}
	}
	family_extend(&selection->found, KIN_PARTS);
	store_copy_family(phigs.store, &selection->found);
	if (open && structure_revision(open) != open_revision)
		phigs.element_pointer = structure_length(open);
	return error;
}

static Pint erase(struct archive *archive, struct selection *selection)
{
	struct error error;

	if (!archive_delete(archive, &selection->found, &error))
		return phigs_failure(PE_IO_ERROR_WRITE, &error);
	return selection->missing.count > 0 ? PE_AR_NO_STRUCT : 0;
}

static Pint transfer(Pint (*operation)(struct archive *, struct selection *), Pint id,
		     enum scope scope, const Pint_list *ids)
{
	struct archive *archive = archives_find(id);
	struct selection selection = { 0 };
	Pint error = ids ? phigs_check_list(ids->num_ints, ids->ints) : PE_NULL_POINTER;

	if (!archive)
		return PE_AR_NOT_OPEN;
	if (error)
		return error;
	select_structures(&selection, operation == save ? NULL : &archive->contents, scope, ids);
	error = operation(archive, &selection);
	family_finish(&selection.found);
	ARRAY_FINISH(&selection.missing);
	return error;
}

#define OF_LIST(name, operation, scope)                                      \
	void p##name(Pint archive, const Pint_list *structures)              \
	{                                                                    \
		PHIGS_CALL(Pfn_##name, NEEDS_ARCHIVE,                        \
			   transfer(operation, archive, scope, structures)); \
	}

#define OF_ALL(name, operation)                                                         \
	void p##name(Pint archive)                                                      \
	{                                                                               \
		PHIGS_CALL(Pfn_##name, NEEDS_ARCHIVE,                                   \
			   transfer(operation, archive, SCOPE_ALL, &(Pint_list){ 0 })); \
	}

OF_LIST(ar_structs, save, SCOPE_LISTED)
OF_LIST(ar_struct_nets, save, SCOPE_NETWORKS)
OF_ALL(ar_all_structs, save)
OF_LIST(ret_structs, retrieve, SCOPE_LISTED)
OF_LIST(ret_struct_nets, retrieve, SCOPE_NETWORKS)
OF_ALL(ret_all_structs, retrieve)
OF_LIST(del_structs_ar, erase, SCOPE_LISTED)
OF_LIST(del_struct_nets_ar, erase, SCOPE_NETWORKS)
OF_ALL(del_all_structs_ar, erase)
