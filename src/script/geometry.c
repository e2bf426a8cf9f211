#include "script/geometry.h"

#include "geom/normals.h"
#include "scene/traverse.h"
#include "script/request.h"

/* Under a millisecond's work. */
#define LIGHT_WEIGHT 8192

struct geometry *geometry_create(void)
{
	struct geometry *geometry = alloc_zeroed(1, sizeof(*geometry));

	geometry->references = 1;
	geometry->bounds = box_empty();
	return geometry;
}

struct geometry *geometry_ref(struct geometry *geometry)
{
	if (geometry)
		geometry->references++;
	return geometry;
}

void geometry_unref(struct geometry *geometry)
{
	if (!geometry || --geometry->references > 0)
		return;
	for (size_t i = 0; i < ARRAY_LENGTH(geometry->meshes); i++)
		mesh_unref(geometry->meshes[i]);
	store_destroy(geometry->model.store);
	model_finish_extras(&geometry->model);
	ARRAY_FOR_EACH (part, &geometry->parts)
		free(part->name);
	ARRAY_FINISH(&geometry->parts);
	ARRAY_FINISH(&geometry->structures);
	map_finish(&geometry->parts_by_name, NULL);
	free(geometry);
}

void geometry_add_mesh(struct geometry *geometry, struct mesh *mesh)
{
	mesh_complete_normals(mesh);
	mesh_seal(mesh);
	geometry->meshes[mesh->kind - 1] = mesh;
	box_add_box(&geometry->bounds, &mesh->bounds);
	if (mesh->kind == MESH_TRIANGLES)
		geometry->triangles += mesh->primitive_count;
}

static struct vec3 pivot_of(const struct structure *structure)
{
	struct element_reader reader = structure_read(structure, 0);
	struct element element;

	while (element_next(&reader, &element) && element.type != ELEMENT_MESH &&
	       element.type != ELEMENT_EXECUTE) {
		if (element.type == ELEMENT_LOCAL_TRANSFORM)
			return mat4_point(&element.transform.matrix, (struct vec3){ 0, 0, 0 });
	}
	return (struct vec3){ 0, 0, 0 };
}

static void add_part(struct geometry *geometry, const struct structure *structure)
{
	const char *name = structure_name(structure);
	uint64_t key = hash_bytes(name, strlen(name));
	struct model_part part = { alloc_string(name), structure_id(structure), 0,
				   pivot_of(structure),
				   map_get_index(&geometry->parts_by_name, key) };

	map_put_index(&geometry->parts_by_name, key, geometry->parts.count);
	ARRAY_PUSH(&geometry->parts, part);
}

/* In the file's order, and without recursion. */
static void list_parts(struct geometry *geometry, const struct store *store)
{
	ARRAY(const struct structure *) queue = { 0 };
	struct map seen = { 0 };

	ARRAY_PUSH(&queue, store_find(store, geometry->model.root));
	for (size_t i = 0; i < queue.count; i++) {
		const struct structure *structure = queue.items[i];

		if (structure_name(structure))
			add_part(geometry, structure);
		FOR_EACH_EXECUTION (execution, structure) {
			if (!map_get(&seen, (uintptr_t)execution->child)) {
				map_put(&seen, (uintptr_t)execution->child, execution->child);
				ARRAY_PUSH(&queue, execution->child);
			}
		}
	}
	map_finish(&seen, NULL);
	ARRAY_FINISH(&queue);
}

bool geometry_survey(struct geometry *geometry, const struct store *store, struct error *error)
{
	struct measurements measured;

	if (!traverse_measure(&(struct network){ store, &geometry->model.root, 1 }, &measured,
			      error))
		return false;
	geometry->bounds = measured.bounds;
	geometry->triangles = measured.triangles;
	list_parts(geometry, store);
	return true;
}

size_t geometry_find_part(const struct geometry *geometry, struct span name)
{
	size_t index = geometry ? map_get_index(&geometry->parts_by_name,
						hash_bytes(name.start, name.length))
				: SIZE_MAX;

	return index != SIZE_MAX && span_is(name, geometry->parts.items[index].name) ? index
										     : SIZE_MAX;
}

static uint64_t recipe_key(const struct recipe *recipe)
{
	uint64_t key = hash_mix(hash_bytes(recipe->numbers, sizeof(recipe->numbers)),
				hash_bytes(&recipe->make, sizeof(recipe->make)));

	for (size_t i = 0; i < ARRAY_LENGTH(recipe->values); i++) {
		struct value value = recipe->values[i];

		key = hash_mix(key + 1, value_chars(value)
						? hash_bytes(value_chars(value), value.count)
						: value.count);
		LIST_FOR_EACH (item, value)
			key = hash_mix(key + 1, hash_bytes(&item->number, sizeof(item->number)));
	}
	return key;
}

void order_fill(struct order *order)
{
	order->geometry = geometry_create();
	order->geometry->key = order->key;
	if (!order->recipe.make(&order->recipe, order->geometry, &order->error)) {
		geometry_unref(order->geometry);
		order->geometry = NULL;
	}
}

void order_finish(struct order *order)
{
	for (size_t i = 0; i < ARRAY_LENGTH(order->recipe.values); i++)
		value_release(&order->recipe.values[i]);
	geometry_unref(order->geometry);
}

static bool deliver(struct call *call, const struct order *order)
{
	if (!order->geometry) {
		*call->error = order->error;
		return false;
	}
	geometry_unref(call->self->geometry);
	call->self->geometry = geometry_ref(order->geometry);
	return true;
}

static bool provide_later(struct call *call, const struct order *wanted)
{
	struct request *request = call->world->run.request;

	ARRAY_FOR_EACH (order, &request->orders) {
		if (order->key == wanted->key)
			return deliver(call, order);
	}
	if (request->orders.count == REQUEST_MAX_ORDERS)
		return FAIL(call->error, "one group can load or make at most %d large models",
			    REQUEST_MAX_ORDERS);
	for (size_t i = 0; i < ARRAY_LENGTH(wanted->recipe.values); i++)
		value_share(wanted->recipe.values[i]);
	ARRAY_PUSH(&request->orders, *wanted);
	request->chore = CHORE_FILL_ORDER;
	return false;
}

bool geometry_provide(struct call *call, const struct recipe *recipe)
{
	struct order order = { *recipe, recipe_key(recipe), NULL, { "", "" } };
	enum speaker speaker = call->world->run.speaker;
	bool is_light = recipe->weight <= LIGHT_WEIGHT;

	if (call->self->geometry && call->self->geometry->key == order.key)
		return true;
	if (!is_light && speaker == SPEAKER_SOCKET)
		return provide_later(call, &order);
	if (!is_light && speaker == SPEAKER_ANIMATION)
		return FAIL(call->error,
			    "\"%s\" is too large to make between frames; make it beforehand",
			    call->self->name);
	if (!run_charge(call->world, recipe->weight / 8, call->error))
		return false;
	order_fill(&order);

	bool delivered = deliver(call, &order);

	geometry_unref(order.geometry);
	return delivered;
}

void geometry_place(struct world *world, struct geometry *geometry)
{
	struct store *own = geometry->model.store;

	if (!own)
		return;
	for (const struct structure *structure = NULL;
	     (structure = store_next_older(own, structure));)
		ARRAY_PUSH(&geometry->structures, structure_id(structure));
	store_absorb(world->store, own);
	geometry->model.store = NULL;
	ARRAY_PUSH(&world->placed, geometry_ref(geometry));
}

void geometry_unplace(struct world *world, struct geometry *geometry)
{
	if (geometry->structures.count == 0)
		return;
	ARRAY_FOR_EACH (part, &geometry->parts) {
		if (part->handle)
			store_delete(world->store, part->handle);
	}
	ARRAY_FOR_EACH (id, &geometry->structures)
		store_delete(world->store, *id);
	ARRAY_FINISH(&geometry->structures);
}
