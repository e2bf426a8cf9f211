/* The compiled traversal, against the plain one. */
#include "support/test.h"

#include <string.h>

#include "scene/draw-list.h"
#include "scene/scene.h"
#include "scene/traverse.h"
#include "support/network.h"
#include "support/random.h"

#define STRUCTURES 7
#define MESHES 6

/* One primitive as it would be drawn. */
struct drawn {
	uint64_t kind_and_look;
	struct vec3 at; /* A weighted sum of its corners in the world. */
	bool matched;
};

struct picture {
	const struct attribute_tables *tables;
	ARRAY(struct drawn) all;
};

static void add_drawn(struct picture *picture, const struct mesh *mesh, const struct mat4 *matrix,
		      const struct look *look)
{
	for (size_t i = 0; i < mesh->primitive_count; i++) {
		struct drawn drawn = { .kind_and_look = hash_mix(hash_bytes(look, sizeof(*look)),
								 mesh->kind) };

		for (size_t corner = 0; corner < mesh->kind; corner++) {
			struct vec3f at =
				mesh->positions[mesh_index(mesh, i * mesh->kind + corner)];

			drawn.at = vec3_add(drawn.at, vec3_scale(mat4_point(matrix, vec3_widen(at)),
								 (double)corner + 1));
		}
		ARRAY_PUSH(&picture->all, drawn);
	}
}

static void add_traversed(void *context, const struct traversed_mesh *found)
{
	struct picture *picture = context;
	struct look look;

	look_resolve(&look, found->mesh, found->attributes, picture->tables);
	add_drawn(picture, found->mesh, found->matrix, &look);
}

static void add_batch(struct picture *picture, const struct draw_list *list,
		      const struct batch *batch)
{
	for (size_t i = 0; i < batch->instance_count; i++) {
		const struct instance *instance = &list->instances.items[batch->first_instance + i];
		struct mat4 shift = mat4_translation(batch->origin),
			    matrix = instance_matrix(instance);
		struct look look = *batch->look;

		look.front.color = (struct rgba){ instance->color.x, instance->color.y,
						  instance->color.z, look.front.color.a };
		if (look.back_is_front)
			look.back.color = look.front.color;
		matrix = mat4_multiply(&shift, &matrix);
		assert_int_equal(batch->mirrored, mat4_mirrors(&matrix));
		add_drawn(picture, batch->mesh, &matrix, &look);
	}
}

static bool take_match(struct picture *picture, const struct drawn *wanted)
{
	ARRAY_FOR_EACH (drawn, &picture->all) {
		if (!drawn->matched && drawn->kind_and_look == wanted->kind_and_look &&
		    vec3_length(vec3_sub(drawn->at, wanted->at)) < 1e-3) {
			drawn->matched = true;
			return true;
		}
	}
	return false;
}

/* Returns how many primitives were compared. */
static size_t assert_traversals_agree(struct scene *scene, const struct network *network,
				      const struct tables *tables)
{
	struct picture plain = { .tables = &tables->attributes }, compiled = { 0 };
	struct error error;
	bool valid = traverse(network, tables, add_traversed, &plain, &error);
	size_t count = plain.all.count;

	assert_int_equal(scene_update(scene, network, tables, &error), valid);
	if (valid) {
		ARRAY_FOR_EACH (batch, &scene_draw_list(scene)->batches)
			add_batch(&compiled, scene_draw_list(scene), batch);
	}
	assert_int_equal(compiled.all.count, count);
	ARRAY_FOR_EACH (drawn, &plain.all)
		assert_true(take_match(&compiled, drawn));
	ARRAY_FINISH(&plain.all);
	ARRAY_FINISH(&compiled.all);
	return count;
}

struct world {
	struct random random;
	struct store *store;
	struct mesh *meshes[MESHES];
	int64_t roots[2];
	size_t root_count;
	struct tables tables;
};

/* With a thousand vertices it is too large to be joined to its neighbours. */
static struct mesh *random_mesh(struct random *random, enum mesh_kind kind, uint32_t vertices)
{
	struct mesh *mesh = mesh_create(kind);

	mesh->vertex_count = vertices;
	mesh->primitive_count = 2;
	mesh->positions = alloc_array(vertices, sizeof(*mesh->positions));
	mesh->indices = alloc_array(6, sizeof(*mesh->indices));
	for (size_t i = 0; i < vertices; i++)
		mesh->positions[i] = vec3_narrow(random_vec3(random, -1, 1));
	for (size_t i = 0; i < 6; i++)
		mesh->indices[i] = random_below(random, vertices);
	mesh_seal(mesh);
	return mesh;
}

static struct mat4 random_matrix(struct random *random)
{
	struct vec3 v = random_vec3(random, -1, 1);

	if (random_one_in(random, 3))
		return mat4_scaling((struct vec3){ copysign(1, v.x), 1 + v.y / 3, 1 + v.z / 3 });
	return random_one_in(random, 2) ? mat4_translation(v) : mat4_rotation(v, v.x * 3);
}

/* A record's first three numbers say what it stands for. */
static void expand_state(const struct record *record, const struct expansion *out)
{
	const float *v = record->data;

	out->emit(out->context, &(struct element){ ELEMENT_MARKER_SIZE, .real = 2 + v[0] });
	out->emit(out->context, &(struct element){ ELEMENT_LOCAL_TRANSFORM,
						   .transform.matrix = mat4_translation(
							   (struct vec3){ v[1], v[2], 0 }) });
}

static void expand_primitive(const struct record *record, const struct expansion *out)
{
	const float *v = record->data;
	struct mesh lent = { MESH_POINTS, 1, &(struct vec3f){ v[0], v[1], v[2] },
			     .primitive_count = 1 };

	out->emit(out->context, &(struct element){ ELEMENT_MESH, .mesh = &lent });
}

static void expand_generated(const struct record *record, const struct expansion *out)
{
	const struct surroundings *around = out->surroundings;

	if (around->tables)
		out->emit(out->context,
			  &(struct element){
				  ELEMENT_GLOBAL_TRANSFORM,
				  .matrix = mat4_multiply(&around->tables->views[0].orientation,
							  around->composite) });
	for (int32_t i = 0; i < MIN(around->aspects->front.shading, RECORD_MAX_MESHES); i++) {
		expand_state(record, out);
		expand_primitive(record, out);
	}
}

static const struct record_type record_types[] = {
	{ RECORD_REMARK, false, .expand = NULL },
	{ RECORD_STATE, false, .expand = expand_state },
	{ RECORD_PRIMITIVE, false, .expand = expand_primitive },
	{ RECORD_PRIMITIVE, false, .expand = expand_primitive },
	{ RECORD_GENERATED, false, .expand = expand_generated },
	{ RECORD_GENERATED, true, .expand = expand_generated },
};

static struct record random_record(struct random *random)
{
	static float numbers[100];

	for (size_t i = 0; i < 3; i++)
		numbers[i] = (float)random_between(random, -1, 1);
	return (struct record){ &record_types[random_below(random, ARRAY_LENGTH(record_types))],
				.size = 12 + random_below(random, sizeof(numbers) - 12),
				.data = numbers };
}

static struct element random_element(struct world *world, int64_t owner, enum element_type type)
{
	struct random *random = &world->random;
	struct element element = { .type = type };

	if (type == ELEMENT_MESH) {
		element.mesh = world->meshes[random_below(random, MESHES)];
	} else if (type == ELEMENT_EXECUTE) {
		/* Nearly always downwards, so that a cycle is rare. */
		element.structure = owner + 1 + random_below(random, 3) -
				    3 * (int64_t)random_one_in(random, 200);
	} else if (type == ELEMENT_LOCAL_TRANSFORM || type == ELEMENT_GLOBAL_TRANSFORM) {
		element.transform.matrix = random_matrix(random);
		element.transform.composition = random_below(random, 3);
	} else if (type == ELEMENT_COLOR || type == ELEMENT_LINE_COLOR) {
		element.color = color_rgb((float)random_between(random, 0, 1), 0, 1);
		element.color.index += (int32_t)random_below(random, 4);
	} else if (type == ELEMENT_RECORD) {
		element.record = random_record(random);
	} else if (type == ELEMENT_ASPECT_SOURCE) {
		element.source = (struct aspect_source){ ELEMENT_COLOR, random_one_in(random, 2) };
	} else if (type == ELEMENT_CLIP_VOLUME) {
		element.clip =
			(struct clip_volume){ random_one_in(random, 2), 1, { { .normal.x = 1 } } };
	} else {
		element.integer = (int32_t)random_below(random, 3);
	}
	return element;
}

static void edit_structure(struct world *world, int64_t id)
{
	static const enum element_type types[] = {
		ELEMENT_MESH,
		ELEMENT_MESH,
		ELEMENT_MESH,
		ELEMENT_MESH,
		ELEMENT_EXECUTE,
		ELEMENT_EXECUTE,
		ELEMENT_LOCAL_TRANSFORM,
		ELEMENT_LOCAL_TRANSFORM,
		ELEMENT_GLOBAL_TRANSFORM,
		ELEMENT_COLOR,
		ELEMENT_LINE_COLOR,
		ELEMENT_SHADING,
		ELEMENT_DISTINGUISH_FACES,
		ELEMENT_VIEW_INDEX,
		ELEMENT_ASPECT_SOURCE,
		ELEMENT_CLIP_VOLUME,
		ELEMENT_CLIPPING,
		ELEMENT_RESTORE_CLIP_VOLUME,
		ELEMENT_HIDES_SURFACES,
		ELEMENT_RECORD,
		ELEMENT_RECORD,
		ELEMENT_RECORD,
		ELEMENT_RECORD,
	};
	struct random *random = &world->random;
	struct structure *structure = store_open(world->store, id);
	size_t length = structure_length(structure), at = random_below(random, length + 1);
	struct element_reader reader = structure_read(structure, at);
	struct element element;

	if (element_next(&reader, &element) && random_one_in(random, 2)) {
		element = random_element(world, id, element.type);
		structure_replace(structure, at, &element);
	} else if (at < length && length > 8) {
		structure_remove(structure, at, 1);
	} else if (length < 12) {
		element =
			random_element(world, id, types[random_below(random, ARRAY_LENGTH(types))]);
		structure_insert(structure, at, &element);
	}
}

static void edit_world(struct world *world)
{
	struct random *random = &world->random;
	int64_t id = random_below(random, STRUCTURES);

	if (random_one_in(random, 80)) {
		store_delete(world->store, id);
	} else if (random_one_in(random, 40)) {
		world->root_count = 1 + random_below(random, 2);
		world->roots[1] = id;
	} else if (random_one_in(random, 40)) {
		world->tables.attributes.colors[id].g = (float)random_between(random, 0, 1);
	} else if (random_one_in(random, 20)) {
		world->tables.views[0].orientation = random_matrix(random);
	} else {
		edit_structure(world, id);
	}
}

TEST(random_networks_and_edits_agree_through_both_traversals)
{
	size_t compared = 0;

	for (uint64_t seed = 0; seed < 120; seed++) {
		struct world world = { .random.seed = seed,
				       .store = store_create(),
				       .root_count = 1 };
		struct scene *scene = scene_create();

		tables_init(&world.tables);
		for (unsigned i = 0; i < MESHES; i++)
			world.meshes[i] = random_mesh(&world.random, MIN(i + 1, MESH_TRIANGLES),
						      i == 3 ? 1000 : 5);
		for (int step = 0; step < 400; step++) {
			do
				edit_world(&world);
			while (random_one_in(&world.random, 3));
			compared += assert_traversals_agree(
				scene,
				&(struct network){ world.store, world.roots, world.root_count },
				&world.tables);
		}
		scene_destroy(scene);
		store_destroy(world.store);
		for (size_t i = 0; i < MESHES; i++) {
			assert_int_equal(world.meshes[i]->references, 1);
			mesh_unref(world.meshes[i]);
		}
	}
	assert_true(compared > 100000);
}

/* Structure 0 executes a hundred parts, each of which places and colours the mesh in 1000. */
struct assembly {
	struct store *store;
	struct scene *scene;
	const struct draw_list *list;
	struct tables tables;
};

static bool update(struct assembly *assembly)
{
	struct error error;

	return scene_update(assembly->scene,
			    &(struct network){ assembly->store, (int64_t[]){ 0 }, 1 },
			    &assembly->tables, &error);
}

static int build_assembly(void **state)
{
	struct assembly *assembly = *state = alloc_zeroed(1, sizeof(*assembly));

	assembly->store = store_create();
	assembly->scene = scene_create();
	assembly->list = scene_draw_list(assembly->scene);
	tables_init(&assembly->tables);
	for (int i = 1; i <= 100; i++) {
		add_execute(assembly->store, 0, i);
		add_transform(assembly->store, i, mat4_translation((struct vec3){ i, 0, 0 }),
			      COMPOSE_REPLACE);
		add_element(assembly->store, i,
			    (struct element){ ELEMENT_MARKER_COLOR,
					      .color = color_rgb((float)i / 100, 0, 0) });
		add_execute(assembly->store, i, 1000);
		add_point(assembly->store, 1000, (struct vec3f){ 0, (float)i, 0 });
	}
	return !update(assembly);
}

static int destroy_assembly(void **state)
{
	struct assembly *assembly = *state;

	scene_destroy(assembly->scene);
	store_destroy(assembly->store);
	free(assembly);
	return 0;
}

static void small_meshes_and_their_placements_become_one_draw(void **state)
{
	const struct assembly *assembly = *state;

	assert_int_equal(assembly->list->batches.count, 1);
	assert_int_equal(assembly->list->batches.items[0].instance_count, 100);
	assert_int_equal(assembly->list->batches.items[0].mesh->primitive_count, 100);
}

static void replacing_a_matrix_or_colour_rewrites_one_instance(void **state)
{
	const struct element edits[] = {
		{ ELEMENT_LOCAL_TRANSFORM, .transform = { mat4_identity(), COMPOSE_PRE } },
		{ ELEMENT_MARKER_COLOR, .color = color_rgb(0, 1, 0) },
	};
	struct assembly *assembly = *state;
	uint64_t grouping = assembly->list->grouping;

	for (size_t i = 0; i < ARRAY_LENGTH(edits); i++) {
		structure_replace(store_find(assembly->store, 40), i, &edits[i]);
		assert_true(update(assembly));
		assert_int_equal(assembly->list->grouping, grouping);
		assert_int_equal(assembly->list->changed_begin, 39);
		assert_int_equal(assembly->list->changed_end, 40);
	}
}

/* Floats that far out are a quarter apart. */
static void placements_that_move_far_away_take_their_origin_along(void **state)
{
	struct assembly *assembly = *state;
	struct element far = { ELEMENT_LOCAL_TRANSFORM,
			       .transform.matrix =
				       mat4_translation((struct vec3){ 4000000.01, 0, 0 }) };

	structure_insert(store_find(assembly->store, 0), 0, &far);
	assert_true(update(assembly));

	double x = assembly->list->batches.items[0].origin.x +
		   assembly->list->instances.items[6].matrix[3][0];

	assert_near(x, 4000007.01, 1e-4);
}

static void a_stray_vertex_does_not_drag_the_origin_from_the_rest(void **state)
{
	struct assembly *assembly = *state;

	add_point(assembly->store, 1000, (struct vec3f){ -500000, -4000000, 0 });
	assert_true(update(assembly));
	assert_true(vec3_length(assembly->list->batches.items[0].origin) < 100);
}

static void a_bad_edit_leaves_the_last_good_list(void **state)
{
	struct assembly *assembly = *state;
	uint64_t revision = assembly->list->revision;

	structure_remove(store_find(assembly->store, 1000), 0, 99);
	add_execute(assembly->store, 1000, 0);
	assert_false(update(assembly));
	assert_int_equal(assembly->list->revision, revision);
	assert_int_equal(assembly->list->batches.items[0].mesh->primitive_count, 100);
	structure_remove(store_find(assembly->store, 1000), 1, 1);
	assert_true(update(assembly));
	assert_int_equal(assembly->list->batches.items[0].mesh->primitive_count, 1);
}

static void a_path_names_each_execution_and_the_primitive(void **state)
{
	static struct path_step path[NETWORK_MAX_DEPTH];
	struct assembly *assembly = *state;

	structure_insert(store_find(assembly->store, 40), 0,
			 &(struct element){ ELEMENT_PICK_ID, .integer = 9 });
	structure_insert(store_find(assembly->store, 1000), 5,
			 &(struct element){ ELEMENT_RECORD, .record.type = &record_types[0] });
	assert_true(update(assembly));
	assert_int_equal(scene_path(assembly->scene, 39, 70, path), 3);

	const struct path_step expected[] = { { 0, 39, 0 }, { 40, 3, 9 }, { 1000, 71, 9 } };

	for (size_t i = 0; i < ARRAY_LENGTH(expected); i++) {
		assert_int_equal(path[i].structure, expected[i].structure);
		assert_int_equal(path[i].element, expected[i].element);
		assert_int_equal(path[i].pick_id, expected[i].pick_id);
	}
}

#define ASSEMBLY_TEST(name) cmocka_unit_test_setup_teardown(name, build_assembly, destroy_assembly)

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(random_networks_and_edits_agree_through_both_traversals),
		ASSEMBLY_TEST(small_meshes_and_their_placements_become_one_draw),
		ASSEMBLY_TEST(replacing_a_matrix_or_colour_rewrites_one_instance),
		ASSEMBLY_TEST(placements_that_move_far_away_take_their_origin_along),
		ASSEMBLY_TEST(a_stray_vertex_does_not_drag_the_origin_from_the_rest),
		ASSEMBLY_TEST(a_path_names_each_execution_and_the_primitive),
		ASSEMBLY_TEST(a_bad_edit_leaves_the_last_good_list),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
