/*
 * An edit that keeps a structure's shape runs its visits again in place, descending only where
 * something inherited has changed. Any other edit unrolls the networks afresh, reusing the plans
 * and so the meshes on the GPU.
 */
#include "scene/scene.h"

#include <string.h>

#include "scene/unrolled.h"

struct scene *scene_create(void)
{
	static _Atomic uint64_t scene_count;
	struct scene *scene = alloc_zeroed(1, sizeof(*scene));

	/* Revisions of its own, so that a renderer or picker never takes one scene for another. */
	scene->list.revision = scene_count++ << 32;
	scene->dresses = (struct intern_pool){ .key_size = sizeof(struct attributes),
					       .item_size = sizeof(struct dress) };
	scene->looks = (struct intern_pool){ .key_size = sizeof(struct look),
					     .item_size = sizeof(struct look) };
	return scene;
}

static void destroy_node(void *data)
{
	struct node *node = data;

	plan_finish(&node->plan);
	free(node);
}

void scene_destroy(struct scene *scene)
{
	if (!scene)
		return;
	draw_list_finish(&scene->list);
	map_finish(&scene->nodes, destroy_node);
	intern_pool_clear(&scene->dresses);
	intern_pool_clear(&scene->looks);
	ARRAY_FINISH(&scene->roots);
	ARRAY_FINISH(&scene->visits);
	ARRAY_FINISH(&scene->occurrences);
	ARRAY_FINISH(&scene->provenances);
	generated_finish(&scene->generated);
	free(scene);
}

const struct draw_list *scene_draw_list(const struct scene *scene)
{
	return &scene->list;
}

const struct occurrence *scene_occurrences(const struct scene *scene, size_t *count)
{
	*count = scene->unrolled ? scene->occurrences.count : 0;
	return scene->occurrences.items;
}

const struct attributes *scene_attributes(const struct scene *scene, size_t occurrence)
{
	return &scene->provenances.items[occurrence].dress->attributes;
}

static size_t element_at(const struct scene *scene, struct place place, size_t primitive)
{
	const struct plan *plan = &scene->visits.items[place.visit].node->plan;
	struct step_origin origin = plan->origins.items[place.step];

	return origin.element + (origin.offsets ? origin.offsets[primitive] : 0);
}

size_t scene_element(const struct scene *scene, size_t occurrence, size_t primitive)
{
	return element_at(scene, scene->provenances.items[occurrence].place, primitive);
}

size_t scene_path(const struct scene *scene, size_t occurrence, size_t primitive,
		  struct path_step path[NETWORK_MAX_DEPTH])
{
	struct provenance at = scene->provenances.items[occurrence];
	struct path_step *step = path + NETWORK_MAX_DEPTH;

	while (at.place.visit != NO_VISIT) {
		const struct visit *visit = &scene->visits.items[at.place.visit];

		*--step =
			(struct path_step){ visit->node->id, element_at(scene, at.place, primitive),
					    at.dress->attributes.aspects.pick_id };
		at = (struct provenance){ visit->executed_at, visit->inherited };
	}

	size_t length = (size_t)(path + NETWORK_MAX_DEPTH - step);

	memmove(path, step, length * sizeof(*path));
	return length;
}

static struct node *reach_node(struct scene *scene, const struct store *store, int64_t id,
			       struct map *old_nodes)
{
	struct node *node = map_get(&scene->nodes, (uint64_t)id);

	if (node)
		return node;
	node = map_get(old_nodes, (uint64_t)id);
	if (node)
		map_remove(old_nodes, (uint64_t)id);
	else
		node = alloc_zeroed(1, sizeof(*node));
	node->id = id;
	node->last_visit = NO_VISIT;
	plan_update(&node->plan, store_find(store, id));
	map_put(&scene->nodes, (uint64_t)id, node);
	return node;
}

struct unrolling {
	const struct store *store;
	struct map old_nodes;
	uint32_t occurrences;
};

/* Adds the visits and counts the occurrences, whose values visit_run() fills in. */
static void unroll(struct scene *scene, struct unrolling *unrolling, int64_t id,
		   struct place executed_at)
{
	struct node *node = reach_node(scene, unrolling->store, id, &unrolling->old_nodes);
	struct element_reader reader = { .sequence = &node->plan.steps };
	struct place place = { (uint32_t)scene->visits.count, 0 };

	ARRAY_PUSH(&scene->visits, (struct visit){ .node = node,
						   .executed_at = executed_at,
						   .previous_visit = node->last_visit,
						   .first_occurrence = unrolling->occurrences });
	node->last_visit = place.visit;
	for (struct element step; element_next(&reader, &step);) {
		if (step.type == ELEMENT_MESH)
			unrolling->occurrences++;
		else if (step.type == ELEMENT_RECORD)
			unrolling->occurrences += RECORD_MAX_MESHES;
		else if (step.type == ELEMENT_EXECUTE)
			unroll(scene, unrolling, step.structure, place);
		place.step += step_has_shape(&step);
	}
	scene->visits.items[place.visit].end_visit = (uint32_t)scene->visits.count;
	scene->visits.items[place.visit].end_occurrence = unrolling->occurrences;
}

static void unroll_roots(struct scene *scene, const struct network *network)
{
	struct unrolling unrolling = { network->store, scene->nodes, 0 };

	scene->nodes = (struct map){ 0 };
	scene->roots.count = scene->visits.count = 0;
	for (size_t i = 0; i < network->root_count; i++) {
		struct root root = { network->roots[i],
				     store_find(network->store, network->roots[i]) != NULL };

		ARRAY_PUSH(&scene->roots, root);
		if (root.exists)
			unroll(scene, &unrolling, root.id, (struct place){ NO_VISIT, 0 });
	}
	map_finish(&unrolling.old_nodes, destroy_node);
	ARRAY_RESIZE(&scene->occurrences, unrolling.occurrences);
	ARRAY_RESIZE(&scene->provenances, unrolling.occurrences);
}

static size_t cache_size(const struct scene *scene)
{
	/* A generated record's meshes weigh far more than a dress. */
	return scene->dresses.items.count + 16 * scene->generated.current.count;
}

static void traverse_afresh(struct scene *scene, const struct network *network)
{
	struct mat4 identity = mat4_identity();
	struct attributes defaults;

	unroll_roots(scene, network);
	intern_pool_clear(&scene->dresses);
	intern_pool_clear(&scene->looks);
	attributes_init(&defaults, &scene->tables.attributes);
	scene->regroup = true;
	scene->follows_view = false;
	generated_begin_ageing(&scene->generated);
	for (uint32_t i = 0; i < scene->visits.count; i = scene->visits.items[i].end_visit) {
		visit_inherit(&scene->visits.items[i], &identity,
			      intern(&scene->dresses, &defaults));
		visit_run(scene, i);
	}
	generated_end_ageing(&scene->generated);
	/* Edits leave unused entries behind. Starting afresh at this size pays for itself. */
	scene->cache_budget = 2 * cache_size(scene) + scene->visits.count / 8 + 256;
}

static bool same_roots(const struct scene *scene, const struct network *network)
{
	if (scene->roots.count != network->root_count)
		return false;
	for (size_t i = 0; i < network->root_count; i++) {
		const struct root *root = &scene->roots.items[i];

		if (root->id != network->roots[i] ||
		    root->exists != (store_find(network->store, root->id) != NULL))
			return false;
	}
	return true;
}

static int compare_indices(const void *a, const void *b)
{
	uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;

	return (left > right) - (left < right);
}

/* False, leaving the draw list as it was, if a structure has changed its shape. */
static bool follow_edits(struct scene *scene, const struct store *store, bool views_changed)
{
	const struct structure *edited = NULL;
	ARRAY(uint32_t) stale = { 0 };
	bool kept_shape = true;

	while (kept_shape && (edited = store_next_older(store, edited)) &&
	       structure_revision(edited) > scene->store_revision) {
		struct node *node = map_get(&scene->nodes, (uint64_t)structure_id(edited));

		if (!node)
			continue;
		kept_shape = plan_update(&node->plan, edited);
		for (uint32_t i = node->last_visit; i != NO_VISIT;
		     i = scene->visits.items[i].previous_visit) {
			scene->visits.items[i].stale = true;
			ARRAY_PUSH(&stale, i);
		}
	}
	for (uint32_t i = 0; views_changed && scene->follows_view && i < scene->visits.count; i++) {
		if (scene->visits.items[i].follows_view) {
			scene->visits.items[i].stale = true;
			ARRAY_PUSH(&stale, i);
		}
	}
	if (kept_shape && stale.count > 0) {
		/* Parents first, so that no visit runs twice. */
		qsort(stale.items, stale.count, sizeof(*stale.items), compare_indices);
		draw_list_begin_revision(&scene->list);
		ARRAY_FOR_EACH (index, &stale)
			visit_run(scene, *index);
	}
	ARRAY_FINISH(&stale);
	return kept_shape;
}

/* Copies `from` over `to`, and returns whether that changed anything. */
static bool take_bytes(void *to, const void *from, size_t size)
{
	return memcmp(to, from, size) != 0 && memcpy(to, from, size);
}

#define TAKE(member) take_bytes(&scene->tables.member, &tables->member, sizeof(tables->member))

bool scene_update(struct scene *scene, const struct network *network, const struct tables *tables,
		  struct error *error)
{
	bool attributes_changed = TAKE(attributes), views_changed = TAKE(views);

	views_changed |= TAKE(workstation_transform);
	scene->attribute_tables_serial += attributes_changed;
	scene->views_serial += views_changed;
	scene->unrolled = scene->unrolled && !attributes_changed && same_roots(scene, network) &&
			  cache_size(scene) <= scene->cache_budget &&
			  follow_edits(scene, network->store, views_changed);
	if (!scene->unrolled) {
		if (!network_check(network, error))
			return false;
		traverse_afresh(scene, network);
		scene->unrolled = true;
	}
	if (scene->regroup)
		draw_list_group(&scene->list, scene->occurrences.items, scene->occurrences.count);
	scene->regroup = false;
	scene->store_revision = store_revision(network->store);
	return true;
}
