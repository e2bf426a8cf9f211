#include "phigs/structures/family.h"

void family_add(struct family *family, struct structure *structure)
{
	if (!structure || family_has(family, structure))
		return;
	ARRAY_PUSH(&family->members, structure);
	map_put_index(&family->places, (uint64_t)structure_id(structure),
		      family->members.count - 1);
}

void family_add_numbered(struct family *family, const struct store *store)
{
	for (size_t i = 0; i < store_numbered_count(store); i++)
		family_add(family, store_numbered(store, i));
}

void family_extend(struct family *family, enum kinship kinship)
{
	for (size_t i = 0; i < family->members.count; i++) {
		const struct structure *member = family->members.items[i];

		FOR_EACH_EXECUTION (execution, member) {
			if (kinship == KIN_DESCENDANTS || !structure_is_numbered(execution->child))
				family_add(family, execution->child);
		}
	}
}

size_t family_place(const struct family *family, int64_t id)
{
	return map_get_index(&family->places, (uint64_t)id);
}

void family_finish(struct family *family)
{
	ARRAY_FINISH(&family->members);
	map_finish(&family->places, NULL);
}

struct suspects {
	ARRAY(int64_t) ids;
};

static void suspect_parts(struct suspects *suspects, const struct structure *structure,
			  size_t index, size_t end)
{
	for (const struct execution *execution;
	     (execution = structure_execution(structure, index)) &&
	     (index = execution_index(execution)) < end;
	     index++) {
		if (!structure_is_numbered(execution->child))
			ARRAY_PUSH(&suspects->ids, structure_id(execution->child));
	}
}

void structure_discard(struct store *store, struct structure *structure, size_t index, size_t count)
{
	struct suspects suspects = { 0 };

	if (count == 0)
		return;
	suspect_parts(&suspects, structure, index, index + count);
	structure_remove(structure, index, count);
	while (suspects.ids.count > 0) {
		const struct structure *part =
			store_find(store, suspects.ids.items[--suspects.ids.count]);

		if (part && !structure_callers(part)) {
			suspect_parts(&suspects, part, 0, SIZE_MAX);
			store_delete(store, structure_id(part));
		}
	}
	ARRAY_FINISH(&suspects.ids);
}

struct structure *store_open_empty(struct store *store, int64_t id)
{
	struct structure *structure = store_open(store, id);

	structure_discard(store, structure, 0, structure_length(structure));
	return structure;
}

void family_copy_into(const struct family *family, struct structure *const *copies)
{
	for (size_t i = 0; i < family->members.count; i++) {
		const struct structure *member = family->members.items[i];
		struct element_reader reader = structure_read(member, 0);

		structure_set_name(copies[i], structure_name(member));
		for (struct element element; element_next(&reader, &element);) {
			size_t place = element.type == ELEMENT_EXECUTE
					       ? family_place(family, element.structure)
					       : NOT_IN_FAMILY;

			if (place != NOT_IN_FAMILY)
				element.structure = structure_id(copies[place]);
			structure_append(copies[i], &element);
		}
	}
}

void store_copy_family(struct store *store, const struct family *family)
{
	ARRAY(struct structure *) copies = { 0 };

	for (size_t i = 0; i < family->members.count; i++) {
		const struct structure *member = family->members.items[i];

		ARRAY_PUSH(&copies, structure_is_numbered(member)
					    ? store_open_empty(store, structure_id(member))
					    : store_add(store));
	}
	if (copies.count > 0)
		family_copy_into(family, copies.items);
	ARRAY_FINISH(&copies);
}
