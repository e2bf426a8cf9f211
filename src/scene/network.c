#include "scene/network.h"

#include <inttypes.h>

#include "base/map.h"

/* What lies beneath one structure, itself included. */
struct extent {
	uint64_t executions, meshes;
	unsigned depth; /* 0 while it is being measured. */
};

struct survey {
	const struct store *store;
	struct map extents;
	struct error *error;
};

static bool check_counts(const struct extent *extent, struct error *error)
{
	if (extent->executions > NETWORK_MAX_EXECUTIONS)
		return FAIL(error, "parts are placed more than %d times, which is the limit",
			    NETWORK_MAX_EXECUTIONS);
	if (extent->meshes > NETWORK_MAX_MESHES)
		return FAIL(error, "meshes are placed more than %d times, which is the limit",
			    NETWORK_MAX_MESHES);
	return true;
}

static bool add_execution(struct survey *survey, int64_t id, unsigned level, struct extent *sum)
{
	const struct structure *structure = store_find(survey->store, id);
	struct extent *extent = map_get(&survey->extents, (uint64_t)id);

	if (!structure)
		return true;
	if (extent && extent->depth == 0)
		return FAIL(survey->error, "structure %" PRId64 " executes itself", id);
	if (level + (extent ? extent->depth : 1) > NETWORK_MAX_DEPTH)
		return FAIL(survey->error, "parts are nested more than %d deep, which is the limit",
			    NETWORK_MAX_DEPTH);

	if (!extent) {
		struct element_reader reader = structure_read(structure, 0);
		struct extent below = { .executions = 1 };

		extent = alloc_zeroed(1, sizeof(*extent));
		map_put(&survey->extents, (uint64_t)id, extent);
		for (struct element element; element_next(&reader, &element);) {
			below.meshes += element.type == ELEMENT_MESH ||
					(element.type == ELEMENT_RECORD &&
					 element.record.type->role >= RECORD_PRIMITIVE);
			if (element.type == ELEMENT_EXECUTE &&
			    !add_execution(survey, element.structure, level + 1, &below))
				return false;
		}
		*extent = (struct extent){ below.executions, below.meshes, below.depth + 1 };
	}
	sum->executions += extent->executions;
	sum->meshes += extent->meshes;
	sum->depth = MAX(sum->depth, extent->depth);
	return check_counts(sum, survey->error);
}

bool network_count_placements(const struct network *network, uint64_t *count, struct error *error)
{
	struct survey survey = { .store = network->store, .error = error };
	struct extent total = { 0 };
	bool ok = true;

	for (size_t i = 0; ok && i < network->root_count; i++)
		ok = add_execution(&survey, network->roots[i], 0, &total);
	map_finish(&survey.extents, free);
	*count = MAX(total.executions, total.meshes);
	return ok;
}

bool network_check(const struct network *network, struct error *error)
{
	return network_count_placements(network, &(uint64_t){ 0 }, error);
}
