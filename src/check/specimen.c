#include "check/specimen.h"

#include "base/alloc.h"
#include "check/set.h"

#define WIDTH 256
#define HEIGHT 160
#define EYE_DISTANCE 6

struct specimen {
	struct set set;
	int64_t root;
	struct scene *scene;
};

/* NULL past the last. */
static const struct recipe *recipe_at(size_t index)
{
	static const struct recipe *const lists[] = { surface_recipes, stroke_recipes,
						      material_recipes };

	for (size_t i = 0; i < ARRAY_LENGTH(lists); i++) {
		for (const struct recipe *recipe = lists[i]; recipe->name; recipe++) {
			if (index-- == 0)
				return recipe;
		}
	}
	return NULL;
}

size_t specimen_count(void)
{
	size_t count = 0;

	while (recipe_at(count))
		count++;
	return count;
}

const char *specimen_name(size_t index)
{
	return recipe_at(index)->name;
}

void set_place(struct set *set, double x, double y, double size, double tip_degrees)
{
	struct mat4 tip =
		mat4_rotation(vec3_normalize((struct vec3){ 1, 0.4, 0.2 }), radians(tip_degrees));

	PUT(set, LOCAL_TRANSFORM,
	    .transform = { mat4_translation((struct vec3){ x, y, 0 }), COMPOSE_REPLACE });
	PUT(set, LOCAL_TRANSFORM, .transform = { tip, COMPOSE_PRE });
	PUT(set, LOCAL_TRANSFORM,
	    .transform = { mat4_scaling((struct vec3){ size, size, size }), COMPOSE_PRE });
}

void set_show(struct set *set, struct mesh *mesh)
{
	mesh_seal(mesh);
	PUT(set, MESH, .mesh = mesh);
	mesh_unref(mesh);
}

void set_show_pair(struct set *set)
{
	set_place(set, -1.2, 0, 1.15, 25);
	set_show(set, prop_ball(10));
	PUT(set, COLOR, .color = color_rgb(0.3F, 0.6F, 0.9F));
	set_place(set, 1.2, 0, 1.1, 55);
	set_show(set, prop_ring(14));
}

void set_light_with(struct set *set, struct light first, struct light second)
{
	first.direction = vec3_normalize(first.direction);
	second.direction = vec3_normalize(second.direction);
	set->tables.lights[1] = first;
	set->tables.lights[2] = second;
}

static void fill_tables(struct set *set)
{
	struct vec2 half_size = { 2.5 / EYE_DISTANCE, 2.5 / EYE_DISTANCE * HEIGHT / WIDTH };

	tables_init(&set->tables);
	set->tables.background = (struct rgba){ 0.08F, 0.1F, 0.14F, 1 };
	set->tables.views[0] = (struct view){
		mat4_translation((struct vec3){ 0, 0, -EYE_DISTANCE }),
		.projection = view_perspective(half_size, EYE_DISTANCE - 2, EYE_DISTANCE + 2),
	};
	set->tables.lights[0] = (struct light){ LIGHT_AMBIENT, .color = { 1, 1, 1, 1 } };
	set_light_with(set,
		       (struct light){ LIGHT_DIRECTIONAL,
				       { 0.9F, 0.85F, 0.8F, 1 },
				       .direction = { 0.5, -0.5, -0.7 } },
		       (struct light){ LIGHT_DIRECTIONAL,
				       { 0.2F, 0.25F, 0.35F, 1 },
				       .direction = { -0.8, 0.3, -0.5 } });
}

static void set_init(struct set *set)
{
	struct color amber = color_rgb(0.9F, 0.6F, 0.25F);

	set->store = store_create();
	set->root = store_add(set->store);
	set->samples = 1;
	set->material = material_default();
	set->material.ambient = 0.25F;
	set->material.diffuse = 0.7F;
	set->material.specular = 0.4F;
	set->material.specular_power = 12;
	set->material.diffuse_power = 3;
	fill_tables(set);
	PUT(set, LIGHT_STATE, .lights.activate = 7);
	PUT(set, SHADING, .integer = SHADING_PHONG);
	PUT(set, REFLECTANCE, .integer = REFLECTANCE_SPECULAR);
	PUT(set, MATERIAL, .material = set->material);
	PUT(set, STROKE_MATERIAL, .material = set->material);
	PUT(set, COLOR, .color = amber);
	PUT(set, LINE_COLOR, .color = amber);
	PUT(set, MARKER_COLOR, .color = amber);
}

struct specimen *specimen_create(size_t index, struct error *error)
{
	struct specimen *specimen = alloc_zeroed(1, sizeof(*specimen));
	const struct recipe *recipe = recipe_at(index);

	set_init(&specimen->set);
	recipe->build(&specimen->set, recipe->variation);
	specimen->root = structure_id(specimen->set.root);
	specimen->scene = scene_create();

	struct subject subject = specimen_subject(specimen);

	if (scene_update(specimen->scene, &subject.network, subject.tables, error))
		return specimen;
	specimen_destroy(specimen);
	return NULL;
}

void specimen_destroy(struct specimen *specimen)
{
	if (!specimen)
		return;
	scene_destroy(specimen->scene);
	store_destroy(specimen->set.store);
	free(specimen);
}

struct subject specimen_subject(const struct specimen *specimen)
{
	return (struct subject){ .network = { specimen->set.store, &specimen->root, 1 },
				 .tables = &specimen->set.tables,
				 .scene = specimen->scene,
				 .width = WIDTH,
				 .height = HEIGHT,
				 .samples = specimen->set.samples };
}
