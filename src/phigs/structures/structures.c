/* Whole structures: emptying, deleting and renaming them, and asking which exist. */
#include "phigs/answer.h"
#include "phigs/state.h"
#include "phigs/structures/family.h"

static Pint empty_structure(Pint id)
{
	if (store_open_empty(phigs.store, id) == phigs.open_structure)
		phigs.element_pointer = 0;
	return 0;
}

static void remove_from_store(Pint id)
{
	store_delete(phigs.store, id);
	archives_note_deletion(id);
}

/* The open structure stays, empty, but loses its references like any other. */
static Pint delete_structure(Pint id)
{
	const struct structure *structure = store_find(phigs.store, id);

	if (!structure)
		return 0;
	stations_unpost(id);
	empty_structure(id);
	for (const struct execution *caller; (caller = structure_callers(structure));) {
		size_t index = execution_index(caller);

		if (caller->parent == phigs.open_structure && index < phigs.element_pointer)
			phigs.element_pointer--;
		structure_remove(caller->parent, index, 1);
	}
	if (structure != phigs.open_structure)
		remove_from_store(id);
	return 0;
}

/* Finds the members that can be reached from outside, but for through the root. */
static void find_shared(const struct family *network, struct family *shared)
{
	const struct structure *root = network->members.items[0];

	ARRAY_FOR_EACH (member, &network->members) {
		FOR_EACH_CALLER (caller, *member) {
			if (*member != root && !family_has(network, caller->parent))
				family_add(shared, *member);
		}
	}
	for (size_t i = 0; i < shared->members.count; i++) {
		const struct structure *member = shared->members.items[i];

		FOR_EACH_EXECUTION (execution, member) {
			if (execution->child != root)
				family_add(shared, execution->child);
		}
	}
}

static Pint delete_network(Pint id, Pref_flag flag)
{
	struct family network = { 0 }, kept = { 0 };
	ARRAY(Pint) doomed = { 0 };

	if (flag != PFLAG_DEL && flag != PFLAG_KEEP)
		return PE_ENUM_TYPE_INVAL;
	family_add(&network, store_find(phigs.store, id));
	family_extend(&network, KIN_DESCENDANTS);
	if (flag == PFLAG_KEEP && network.members.count > 0)
		find_shared(&network, &kept);
	ARRAY_FOR_EACH (member, &network.members) {
		if (structure_is_numbered(*member) && !family_has(&kept, *member))
			ARRAY_PUSH(&doomed, (Pint)structure_id(*member));
	}
	ARRAY_FOR_EACH (next, &doomed)
		delete_structure(*next);
	ARRAY_FINISH(&doomed);
	family_finish(&network);
	family_finish(&kept);
	return 0;
}

static Pint delete_all(void)
{
	for (size_t i = store_numbered_count(phigs.store); i-- > 0;)
		delete_structure((Pint)structure_id(store_numbered(phigs.store, i)));
	return 0;
}

static Pint change_id(Pint from, Pint to)
{
	if (from == to) {
		store_open(phigs.store, to);
		return 0;
	}

	struct structure *result = store_open_empty(phigs.store, to);
	struct structure *original = store_find(phigs.store, from);

	if (original) {
		structure_move_elements(result, original);
		structure_set_name(result, structure_name(original));
		structure_set_name(original, NULL);
		if (original == phigs.open_structure)
			phigs.element_pointer = 0;
		else if (!structure_callers(original) && !stations_have_posted(from))
			remove_from_store(from);
	}
	if (result == phigs.open_structure)
		phigs.element_pointer = structure_length(result);
	return 0;
}

static Pint change_references(Pint from, Pint to)
{
	const struct structure *original = store_find(phigs.store, from);

	if (!original || from == to)
		return 0;
	for (const struct execution *caller; (caller = structure_callers(original));)
		structure_replace(caller->parent, execution_index(caller),
				  &(struct element){ ELEMENT_EXECUTE, .structure = to });
	if (stations_have_posted(from)) {
		store_open(phigs.store, to);
		stations_change_postings(from, to);
	}
	return 0;
}

static Pint change_both(Pint from, Pint to)
{
	change_references(from, to);
	return change_id(from, to);
}

static Pint answer_status(Pint id, Pstruct_status *status)
{
	const struct structure *structure = store_find(phigs.store, id);

	if (!status)
		return PE_NULL_POINTER;
	if (!structure)
		*status = PSTRUCT_STATUS_NON_EXISTENT;
	else if (structure_length(structure) == 0)
		*status = PSTRUCT_STATUS_EMPTY;
	else
		*status = PSTRUCT_STATUS_NOT_EMPTY;
	return 0;
}

/* Gathers only the window, because FORTRAN asks for one at a time. */
static Pint answer_ids(struct list_window window, Pint_list *list)
{
	Pint error = list ? answer_window(window, store_numbered_count(phigs.store), list->ints,
					  &list->num_ints)
			  : PE_NULL_POINTER;

	for (Pint i = 0; !error && i < list->num_ints; i++)
		list->ints[i] = (Pint)structure_id(
			store_numbered(phigs.store, (size_t)window.start + (size_t)i));
	return error;
}

void pempty_struct(Pint structure)
{
	PHIGS_CALL(Pfn_empty_struct, NEEDS_OPEN, empty_structure(structure));
}

void pdel_struct(Pint structure)
{
	PHIGS_CALL(Pfn_del_struct, NEEDS_OPEN, delete_structure(structure));
}

void pdel_struct_net(Pint structure, Pref_flag ref_flag)
{
	PHIGS_CALL(Pfn_del_struct_net, NEEDS_OPEN, delete_network(structure, ref_flag));
}

void pdel_all_structs(void)
{
	PHIGS_CALL(Pfn_del_all_structs, NEEDS_OPEN, delete_all());
}

void pchange_struct_id(Pint from, Pint to)
{
	PHIGS_CALL(Pfn_change_struct_id, NEEDS_OPEN, change_id(from, to));
}

void pchange_struct_refs(Pint from, Pint to)
{
	PHIGS_CALL(Pfn_change_struct_refs, NEEDS_OPEN, change_references(from, to));
}

void pchange_struct_id_refs(Pint from, Pint to)
{
	PHIGS_CALL(Pfn_change_struct_id_refs, NEEDS_OPEN, change_both(from, to));
}

void pinq_struct_status(Pint structure, Pint *error, Pstruct_status *status)
{
	PHIGS_INQUIRY(error, NEEDS_OPEN, answer_status(structure, status));
}

void pinq_struct_ids(Pint room, Pint start, Pint *error, Pint_list *structures, Pint *total)
{
	struct list_window window = { room, start, total };

	PHIGS_INQUIRY(error, NEEDS_OPEN, answer_ids(window, structures));
}
