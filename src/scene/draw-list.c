#include "scene/draw-list.h"

#include "base/map.h"

/* Further from its origin than so many times its size, a mesh may shake when it is magnified. */
#define FAR_RATIO 256
/* A smaller mesh is not looked at for stray vertices. */
#define MIN_SAMPLED_VERTICES 64
#define SAMPLED_VERTICES 8

static void release_batches(struct draw_list *list)
{
	ARRAY_FOR_EACH (batch, &list->batches)
		mesh_unref(batch->mesh);
	list->batches.count = 0;
}

void draw_list_finish(struct draw_list *list)
{
	release_batches(list);
	ARRAY_FINISH(&list->batches);
	ARRAY_FINISH(&list->instances);
}

static bool belongs_in(const struct batch *batch, const struct occurrence *occurrence)
{
	return batch->mesh == occurrence->mesh && batch->look == occurrence->look &&
	       batch->mirrored == mat4_mirrors(&occurrence->matrix);
}

/* Whether drawing the occurrence with an earlier batch leaves the picture as it is. */
static bool may_join(const struct draw_list *list, uint32_t batch,
		     const struct occurrence *occurrence)
{
	const struct look *look = occurrence->look;
	struct vec3 size = vec3_sub(occurrence->mesh->bounds.max, occurrence->mesh->bounds.min);
	/* Flat things are drawn on top of each other at one depth, where the later must win. */
	bool needs_its_turn = !look->hides_surfaces || size.x == 0 || size.y == 0 || size.z == 0;

	/* A batch draws all its faces before any of its edges. */
	return !needs_its_turn ||
	       (batch + 1 == list->batches.count && (look->hides_surfaces || !look->edges_visible));
}

/* The mesh's middle, unless stray vertices have dragged that far from where the rest lie. */
static struct vec3 origin_of(const struct occurrence *occurrence)
{
	const struct mesh *mesh = occurrence->mesh;
	struct vec3 center = box_center(&mesh->bounds);
	size_t count = mesh->vertex_count, step = count / SAMPLED_VERTICES;

	for (size_t i = step / 2; count >= MIN_SAMPLED_VERTICES && i < count; i += step) {
		if (FAR_RATIO * vec3_length(vec3_widen(mesh->positions[i])) < vec3_length(center))
			return mat4_point(&occurrence->matrix, (struct vec3){ 0 });
	}
	return mat4_point(&occurrence->matrix, center);
}

static bool is_far_from(const struct occurrence *occurrence, struct vec3 origin)
{
	struct box placed = box_empty();

	box_add_placed(&placed, &occurrence->mesh->bounds, &occurrence->matrix);

	double size = box_longest_side(&placed);

	return size > 0 && vec3_length(vec3_sub(origin_of(occurrence), origin)) > FAR_RATIO * size;
}

static void write_instance(struct draw_list *list, const struct occurrence *occurrence)
{
	struct instance *instance = &list->instances.items[occurrence->instance];
	struct mat4 shift =
		mat4_translation(vec3_scale(list->batches.items[occurrence->batch].origin, -1));
	struct mat4 matrix = mat4_multiply(&shift, &occurrence->matrix);
	struct mat4 for_normals = mat4_for_normals(&occurrence->matrix);

	for (int column = 0; column < 4; column++) {
		for (int row = 0; row < 4; row++) {
			instance->matrix[column][row] = (float)matrix.m[row][column];
			if (row < 3 && column < 3)
				instance->for_normals[column][row] =
					(float)for_normals.m[row][column];
		}
	}
	instance->color = occurrence->color;
	list->changed_begin = MIN(list->changed_begin, occurrence->instance);
	list->changed_end = MAX(list->changed_end, occurrence->instance + 1U);
}

/* `latest` gives the last occurrence seen of each mesh and look. */
static void choose_batch(struct draw_list *list, struct map *latest, struct occurrence *occurrence)
{
	bool mirrored = mat4_mirrors(&occurrence->matrix);
	uint64_t key = hash_mix(hash_mix(mirrored, (uintptr_t)occurrence->mesh),
				(uintptr_t)occurrence->look);
	const struct occurrence *like = map_get(latest, key);

	if (like && belongs_in(&list->batches.items[like->batch], occurrence) &&
	    may_join(list, like->batch, occurrence)) {
		occurrence->batch = like->batch;
	} else {
		/* Nothing may move from after a batch that ignores depth to before it. */
		if (!occurrence->look->hides_surfaces)
			map_finish(latest, NULL);
		occurrence->batch = (uint32_t)list->batches.count;
		ARRAY_PUSH(&list->batches, (struct batch){ .mesh = mesh_ref(occurrence->mesh),
							   .look = occurrence->look,
							   .mirrored = mirrored,
							   .origin = origin_of(occurrence) });
		map_put(latest, key, occurrence);
	}
	occurrence->instance = list->batches.items[occurrence->batch].instance_count++;
}

void draw_list_group(struct draw_list *list, struct occurrence *occurrences, size_t count)
{
	static atomic_uint_least64_t groupings;
	struct map latest = { 0 };
	uint32_t placed = 0;

	release_batches(list);
	for (size_t i = 0; i < count; i++) {
		if (occurrences[i].mesh)
			choose_batch(list, &latest, &occurrences[i]);
	}
	map_finish(&latest, NULL);

	ARRAY_FOR_EACH (batch, &list->batches) {
		batch->first_instance = placed;
		placed += batch->instance_count;
	}
	ARRAY_RESIZE(&list->instances, placed);
	draw_list_begin_revision(list);
	list->grouping = atomic_fetch_add(&groupings, 1) + 1;
	for (size_t i = 0; i < count; i++) {
		if (!occurrences[i].mesh)
			continue;
		occurrences[i].instance += list->batches.items[occurrences[i].batch].first_instance;
		write_instance(list, &occurrences[i]);
	}
}

void draw_list_begin_revision(struct draw_list *list)
{
	list->revision++;
	list->changed_begin = list->instances.count;
	list->changed_end = 0;
}

bool draw_list_rewrite(struct draw_list *list, const struct occurrence *occurrence)
{
	struct batch *batch = &list->batches.items[occurrence->batch];

	if (!belongs_in(batch, occurrence))
		return false;
	if (batch->instance_count == 1)
		batch->origin = origin_of(occurrence);
	else if (occurrence->instance == batch->first_instance &&
		 is_far_from(occurrence, batch->origin))
		return false;
	write_instance(list, occurrence);
	return true;
}

struct mat4 instance_matrix(const struct instance *instance)
{
	struct mat4 matrix;

	for (int column = 0; column < 4; column++) {
		for (int row = 0; row < 4; row++)
			matrix.m[row][column] = instance->matrix[column][row];
	}
	return matrix;
}
