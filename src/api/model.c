/* Model files, as structures that PHIGS can name. */
#include <limits.h>

#include "api/call.h"
#include "import/import.h"
#include "phigs/structures/family.h"
#include "phigs/structures/parts.h"
#include "scene/traverse.h"
#include "vitrine.h"

struct loading {
	struct family family; /* The imported structures, with the root first. */
	struct family numbered;
	int root, numbered_count;
};

/* The named parts get numbers, and so do all that lie on the way to one, so that paths reach it. */
static void choose_numbered(struct loading *loading)
{
	struct family *numbered = &loading->numbered;

	ARRAY_FOR_EACH (member, &loading->family.members) {
		if (member == loading->family.members.items || structure_name(*member))
			family_add(numbered, *member);
	}
	for (size_t i = 0; i < numbered->members.count; i++) {
		const struct structure *member = numbered->members.items[i];

		FOR_EACH_CALLER (caller, member) {
			if (family_has(&loading->family, caller->parent))
				family_add(numbered, caller->parent);
		}
	}
	loading->numbered_count = (int)numbered->members.count;
}

static bool check_room(const struct loading *loading, const char *path)
{
	int64_t last = (int64_t)loading->root + loading->numbered_count - 1;

	if (last > INT_MAX)
		return API_FAIL("%s: there are not %d structure numbers from %d on", path,
				loading->numbered_count, loading->root);
	for (int64_t id = loading->root; id <= last; id++) {
		const struct structure *structure = store_find(phigs.store, id);

		if (structure && structure_length(structure) > 0)
			return API_FAIL("%s: it needs structures %d to %d, and %d is not empty",
					path, loading->root, (int)last, (int)id);
	}
	return true;
}

/* It keeps its matrix, but one that a program inserts before that is not overruled. */
static void let_program_place(struct structure *structure)
{
	struct element_reader reader = structure_read(structure, 0);
	size_t index = 0;

	for (struct element element; element_next(&reader, &element); index++) {
		if (element.type == ELEMENT_LOCAL_TRANSFORM) {
			element.transform.composition = COMPOSE_PRE;
			structure_replace(structure, index, &element);
			return;
		}
	}
}

static void copy_structures(const struct loading *loading)
{
	const struct family *family = &loading->family;
	ARRAY(struct structure *) copies = { 0 };
	int64_t id = loading->root;

	for (size_t i = 0; i < family->members.count; i++)
		ARRAY_PUSH(&copies, family_has(&loading->numbered, family->members.items[i])
					    ? store_open(phigs.store, id++)
					    : store_add(phigs.store));
	family_copy_into(family, copies.items);
	ARRAY_FINISH(&copies);
}

static bool adopt(const struct model *imported, const char *path, int root,
		  struct vitrine_model *model)
{
	struct loading loading = { .root = root };
	struct measurements measured;

	if (!traverse_measure(&(struct network){ imported->store, &imported->root, 1 }, &measured,
			      api_error()))
		return false;
	family_add(&loading.family, store_find(imported->store, imported->root));
	family_extend(&loading.family, KIN_DESCENDANTS);
	choose_numbered(&loading);
	ARRAY_FOR_EACH (member, &loading.numbered.members)
		let_program_place(*member);

	bool fits = api_enter(NEEDS_OPEN) && check_room(&loading, path);
	struct vec3f min = vec3_narrow(measured.bounds.min), max = vec3_narrow(measured.bounds.max);

	if (fits)
		copy_structures(&loading);
	if (fits && model)
		*model = (struct vitrine_model){ loading.numbered_count,
						 { min.x, min.y, min.z },
						 { max.x, max.y, max.z } };
	family_finish(&loading.family);
	family_finish(&loading.numbered);
	return api_leave(fits);
}

bool vitrine_load_model(const char *path, int root, int flags, struct vitrine_model *model)
{
	const struct import_options options = { .ignore_colors = flags & VITRINE_IGNORE_COLORS,
						.is_classic = true };
	struct model imported;
	struct error cause = { 0 };

	if (!api_leave(api_enter(NEEDS_OPEN) && api_accept(path ? 0 : PE_NULL_POINTER)))
		return false;
	if (flags & ~VITRINE_IGNORE_COLORS)
		return API_FAIL("%s: %d is not a set of known flags", path, flags);
	/* Without the lock, so that the display carries on meanwhile. */
	if (!import_file(path, &options, &imported, &cause)) {
		*api_error() = cause;
		return false;
	}

	bool adopted = adopt(&imported, path, root, model);

	model_finish_extras(&imported);
	store_destroy(imported.store);
	return adopted;
}

static bool find_part(int root, const char *name, int *part)
{
	if (!name || !part)
		return api_accept(PE_NULL_POINTER);

	const struct structure *found = parts_find(root, name);

	if (!found)
		return API_FAIL("structure %d has no part named \"%s\"", root, name);
	*part = (int)structure_id(found);
	return true;
}

bool vitrine_find_part(int root, const char *name, int *part)
{
	return api_leave(api_enter(NEEDS_OPEN) && find_part(root, name, part));
}

const char *vitrine_part_name(int structure)
{
	const struct structure *found =
		api_enter(NEEDS_OPEN) ? store_find(phigs.store, structure) : NULL;
	const char *name = found ? structure_name(found) : NULL;

	api_leave(true);
	return name;
}
