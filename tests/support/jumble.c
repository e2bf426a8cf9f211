#include "support/jumble.h"

#include "base/macros.h"
#include "support/look-at.h"
#include "support/random.h"
#include "support/sketch.h"

/* A patch has this many facets across and up. */
#define PATCH_CELLS 3
#define PATCH_SIDE (PATCH_CELLS + 1)
#define STROKE_VERTICES 8

static float between(struct random *random, double low, double high)
{
	return (float)random_between(random, low, high);
}

static int32_t choice(struct random *random, int32_t first, int32_t last)
{
	return first + (int32_t)random_below(random, (uint64_t)(last - first) + 1);
}

static struct vec3 direction(struct random *random)
{
	return vec3_normalize(random_vec3(random, -1, 1));
}

static struct rgba shade_between(struct random *random, double low, double high)
{
	struct vec3f rgb = vec3_narrow(random_vec3(random, low, high));

	return (struct rgba){ rgb.x, rgb.y, rgb.z, 1 };
}

static struct color any_color(struct random *random)
{
	if (random_one_in(random, 5))
		return (struct color){ .index = choice(random, 1, 7) };
	return (struct color){ COLOR_DIRECT, shade_between(random, 0.2, 1) };
}

static struct material any_material(struct random *random)
{
	struct material material = material_default();

	material.ambient = between(random, 0.1, 0.6);
	material.diffuse = between(random, 0.3, 1);
	material.specular = between(random, 0, 0.8);
	material.specular_power = powf(2, between(random, 0, 6));
	material.diffuse_power = between(random, 1, 5);
	material.half_vector = random_one_in(random, 3);
	if (random_one_in(random, 3))
		material.ambient_color = any_color(random);
	if (random_one_in(random, 3))
		material.specular_color = any_color(random);
	else if (random_one_in(random, 4))
		material.specular_color.index = COLOR_INTRINSIC;
	if (random_one_in(random, 4))
		material.opacity = between(random, 0.2, 0.9);
	return material;
}

static int32_t any_reflectance(struct random *random)
{
	return random_one_in(random, 3) ? choice(random, REFLECTANCE_NONE, REFLECTANCE_DIFFUSE)
					: REFLECTANCE_SPECULAR;
}

static struct face_aspects any_face(struct random *random)
{
	struct face_aspects face = { .style = STYLE_SURFACE };

	if (random_one_in(random, 3))
		face.style = choice(random, STYLE_EMPTY, STYLE_POINTS);
	else if (random_one_in(random, 3))
		face.style = choice(random, STYLE_HOLLOW, STYLE_PATTERN);
	face.style_index = choice(random, 1, HATCH_DIAGONAL_GRID);
	face.color = any_color(random);
	face.shading = choice(random, SHADING_FLAT, SHADING_FAKE_PHONG);
	face.reflectance = any_reflectance(random);
	face.material = any_material(random);
	return face;
}

static struct pen_aspects any_pen(struct random *random, int32_t last_type, double largest)
{
	struct pen_aspects pen = { 1, 1, any_color(random) };

	if (random_one_in(random, 2))
		pen.type = choice(random, 1, last_type);
	if (!random_one_in(random, 3))
		pen.size = between(random, 1.5, largest);
	return pen;
}

static struct pen_aspects any_line_pen(struct random *random, double widest, float hairline)
{
	struct pen_aspects pen = any_pen(random, LINE_DASH_DOT, widest);

	/* A broken pen's width may meet a bundle's solid type, so it must not be 1. */
	if (pen.size == 1)
		pen.size = pen.type == LINE_SOLID ? hairline : 1.1f;
	return pen;
}

static void add_any_pattern_box(struct random *random, struct aspects *aspects)
{
	aspects->pattern_size = (struct pair){ between(random, 30, 60), between(random, 30, 60) };
	aspects->pattern_frame.origin = vec3_narrow(random_vec3(random, -30, 30));
	aspects->pattern_frame.across =
		vec3_narrow(vec3_add(random_vec3(random, -1, 1), (struct vec3){ 2, 0, 0 }));
	aspects->pattern_frame.up =
		vec3_narrow(vec3_add(random_vec3(random, -1, 1), (struct vec3){ 0, 2, 0 }));
}

/* The hollow style has no width to set, so widened hairlines turn it into a wireframe. */
static void widen_hollow(struct aspects *aspects, float hairline)
{
	if (aspects->front.style != STYLE_HOLLOW && aspects->back.style != STYLE_HOLLOW)
		return;
	aspects->clipping = true; /* For the rim. */
	aspects->line = (struct pen_aspects){ LINE_SOLID, hairline, aspects->line.color };
	if (hairline > 1 && aspects->front.style == STYLE_HOLLOW)
		aspects->front.style = STYLE_WIREFRAME;
	if (hairline > 1 && aspects->back.style == STYLE_HOLLOW)
		aspects->back.style = STYLE_WIREFRAME;
}

static struct aspects any_aspects(struct random *random, float hairline)
{
	struct aspects aspects = aspects_default();

	aspects.front = any_face(random);
	aspects.back = any_face(random);
	aspects.distinguish_faces = random_one_in(random, 3);
	aspects.culling =
		random_one_in(random, 4) ? choice(random, CULL_BACK, CULL_FRONT) : CULL_NONE;
	aspects.edges_visible = random_one_in(random, 4);
	aspects.edge = any_line_pen(random, 4, hairline);
	aspects.line = any_line_pen(random, 7, hairline);
	aspects.marker = any_pen(random, MARKER_PIXEL, 18);
	aspects.stroke_reflectance = any_reflectance(random);
	aspects.stroke_material = any_material(random);
	aspects.view_index = random_one_in(random, 6);
	aspects.depth_cue_index = random_one_in(random, 4);
	aspects.clipping = random_one_in(random, 4);
	aspects.hides_surfaces = !random_one_in(random, 4);
	aspects.line_shading = choice(random, SHADING_FLAT, SHADING_GOURAUD);
	aspects.color_mapping_index = random_one_in(random, 6);
	add_any_pattern_box(random, &aspects);
	widen_hollow(&aspects, hairline);
	return aspects;
}

static void add_aspects(struct random *random, struct aspects aspects)
{
#define X(name, member, aspect, bundle)      \
	ADD(name, .member = aspects.aspect); \
	ADD(ASPECT_SOURCE, .source = { ELEMENT_##name, random_one_in(random, 10) });
	FOR_EACH_ASPECT(X)
#undef X
}

static void add_any_clip_volume(struct random *random)
{
	struct clip_volume volume = { .count = (uint32_t)choice(random, 1, 3) };

	volume.intersect = random_one_in(random, 4);
	for (size_t i = 0; i < volume.count; i++) {
		struct vec3 normal = direction(random);

		volume.planes[i] = (struct half_space){ vec3_narrow(vec3_scale(
								normal, between(random, -25, 0))),
							vec3_narrow(normal) };
	}
	ADD(CLIP_VOLUME, .clip = volume);
}

static void add_any_matrix(struct random *random)
{
	struct vec3 axis = direction(random), scale = random_vec3(random, 0.6, 1.4);
	struct mat4 turn = mat4_rotation(axis, between(random, -M_PI, M_PI));

	if (random_one_in(random, 3))
		scale.x = -scale.x;
	add_matrix(mat4_translation(random_vec3(random, -30, 30)));
	ADD(LOCAL_TRANSFORM, .transform = { mat4_scaling(scale), COMPOSE_PRE });
	ADD(LOCAL_TRANSFORM, .transform = { turn, COMPOSE_PRE });
}

/* Round +Z. Each value stands `repeats` times in a row. */
static struct vec3f *any_normals(struct random *random, size_t count, size_t repeats)
{
	struct vec3f *normals = alloc_array(count, sizeof(*normals));

	for (size_t i = 0; i < count; i++) {
		struct vec3 normal =
			vec3_add(random_vec3(random, -0.5, 0.5), (struct vec3){ 0, 0, 1 });

		normals[i] = i % repeats ? normals[i - 1] : vec3_narrow(vec3_normalize(normal));
	}
	return normals;
}

static struct rgba8 *any_colors(struct random *random, size_t count, size_t repeats)
{
	struct rgba8 *colors = alloc_array(count, sizeof(*colors));

	for (size_t i = 0; i < count; i++) {
		struct vec3 rgb = random_vec3(random, 60, 256);

		colors[i] = i % repeats ? colors[i - 1]
					: (struct rgba8){ (uint8_t)rgb.x, (uint8_t)rgb.y,
							  (uint8_t)rgb.z, 255 };
	}
	return colors;
}

static void index_patch(struct mesh *mesh, bool quadrilaterals)
{
	mesh->primitive_count = 2 * PATCH_CELLS * PATCH_CELLS;
	mesh->indices = alloc_array(mesh->primitive_count, 3 * sizeof(uint32_t));
	if (quadrilaterals)
		mesh->triangle_flags = alloc_array(mesh->primitive_count, 1);
	for (uint32_t i = 0; i < mesh->primitive_count; i++) {
		static const uint32_t steps[2][3] = { { 0, 1, PATCH_SIDE + 1 },
						      { 0, PATCH_SIDE + 1, PATCH_SIDE } };
		uint32_t cell = i / 2, first = cell / PATCH_CELLS * PATCH_SIDE + cell % PATCH_CELLS;

		for (uint32_t corner = 0; corner < 3; corner++)
			mesh->indices[3 * i + corner] = first + steps[i % 2][corner];
		if (quadrilaterals)
			mesh->triangle_flags[i] =
				i % 2 ? TRIANGLE_HIDES_EDGE_0 | TRIANGLE_CONTINUES_FACET
				      : TRIANGLE_HIDES_EDGE_2;
	}
}

/* A bumpy sheet of triangles or quadrilaterals. */
static struct mesh *any_patch(struct random *random)
{
	struct vec3f positions[PATCH_SIDE][PATCH_SIDE];
	size_t per_facet = (size_t)choice(random, 1, 2);

	for (int y = 0; y < PATCH_SIDE; y++) {
		for (int x = 0; x < PATCH_SIDE; x++) {
			struct vec3 place = { 70.0 * x / PATCH_CELLS - 35,
					      70.0 * y / PATCH_CELLS - 35, between(random, -6, 6) };

			positions[y][x] = vec3_narrow(vec3_add(place, random_vec3(random, -3, 3)));
		}
	}

	struct mesh *mesh = mesh_of(MESH_TRIANGLES, positions[0], PATCH_SIDE * PATCH_SIDE);

	index_patch(mesh, per_facet == 2);
	if (random_one_in(random, 3))
		mesh->facet_normals = any_normals(random, mesh->primitive_count, per_facet);
	if (random_one_in(random, 3))
		mesh->facet_colors = any_colors(random, mesh->primitive_count, per_facet);
	return mesh;
}

/* Points, separate segments or a polyline. */
static struct mesh *any_strokes(struct random *random, enum mesh_kind kind)
{
	struct vec3f positions[STROKE_VERTICES];

	for (size_t i = 0; i < STROKE_VERTICES; i++)
		positions[i] = vec3_narrow(random_vec3(random, -35, 35));

	struct mesh *mesh = mesh_of(kind, positions, STROKE_VERTICES);

	if (kind == MESH_LINES && random_one_in(random, 2))
		FILL(mesh, indices, 0, 1, 1, 2, 2, 3, 3, 4);
	return mesh;
}

static struct mesh *any_mesh(struct random *random)
{
	int32_t kind = choice(random, MESH_POINTS, MESH_TRIANGLES + 2);
	struct mesh *mesh = kind >= MESH_TRIANGLES ? any_patch(random)
						   : any_strokes(random, (enum mesh_kind)kind);

	mesh->edgeless = random_one_in(random, 5);
	if (!random_one_in(random, 3))
		mesh->normals = any_normals(random, mesh->vertex_count, 1);
	if (random_one_in(random, 3))
		mesh->colors = any_colors(random, mesh->vertex_count, 1);
	return mesh;
}

/* Near enough that the near and far planes sometimes cut. */
static struct view any_view(struct random *random)
{
	struct vec3 eye = vec3_scale(direction(random), 110), up = direction(random);
	struct vec2 half_size = { SKETCH_WIDTH / 2.0, SKETCH_HEIGHT / 2.0 };
	double near = between(random, 30, 85), far = between(random, 140, 220);
	struct view view = { view_look_at(eye, (struct vec3){ 0 }, up),
			     .projection = view_parallel(half_size, near, far) };

	if (!random_one_in(random, 3))
		view.projection = view_perspective(
			(struct vec2){ half_size.x / 110, half_size.y / 110 }, near, far);
	view.has_clip_box = random_one_in(random, 3);
	view.clip_box.min = random_vec3(random, -1.3, -0.2);
	view.clip_box.max = random_vec3(random, 0.4, 1.3);
	return view;
}

static struct light any_light(struct random *random)
{
	struct light light = { .type = (enum light_type)choice(random, LIGHT_DIRECTIONAL,
							       LIGHT_SPOT) };

	light.color = shade_between(random, 0.2, 0.8);
	light.follows_view = random_one_in(random, 3);
	light.position = vec3_scale(direction(random), 90);
	light.direction = vec3_sub(random_vec3(random, -30, 30), light.position);
	if (light.follows_view)
		light.position.z -= 110;
	light.attenuation[0] = between(random, 0.3, 1);
	light.attenuation[1] = between(random, 0, 0.01);
	light.concentration = between(random, 0, 8);
	light.spread = between(random, 0.3, 1);
	return light;
}

static void fill_patterns(struct random *random, struct pattern patterns[PATTERN_COUNT])
{
	for (struct pattern *pattern = &patterns[1]; pattern < &patterns[5]; pattern++) {
		pattern->width = choice(random, 1, 4);
		pattern->height = choice(random, 1, 4);
		for (int i = 0; i < pattern->width * pattern->height; i++)
			pattern->cells[i].index = choice(random, 1, 7);
	}
}

/* Smooth, since rounding may move a colour to the next entry. */
static void fill_mapping(struct random *random, struct color_mapping *mapping)
{
	mapping->color_count = COLOR_MAPPING_MAX_COLORS;
	mapping->weights = vec3_narrow(random_vec3(random, 0.1, 1));
	for (int i = 0; i < COLOR_MAPPING_MAX_COLORS; i++)
		mapping->colors[i] =
			(struct rgba8){ (uint8_t)(255 - i / 2), (uint8_t)(i / 2), 90, 255 };
}

static void fill_tables(struct random *random, struct tables *tables)
{
	struct depth_cue *cue = &tables->depth_cues[1];

	tables->views[0] = any_view(random);
	tables->views[1] = any_view(random);
	tables->background = shade_between(random, 0, 0.3);
	cue->enabled = true;
	cue->front_z = between(random, 0.4, 0.8);
	cue->back_z = between(random, 0, 0.3);
	cue->front_scale = between(random, 0.7, 1);
	cue->back_scale = between(random, 0, 0.4);
	cue->color = shade_between(random, 0, 1);
	fill_patterns(random, tables->patterns);
	fill_mapping(random, &tables->color_mappings[1]);
	name_set_add(&tables->attributes.invisibility.include, 0);
	name_set_add(&tables->attributes.highlighting.include, 1);
	tables->attributes.indexed_environment = random_one_in(random, 20);
}

/* A structure with one mesh, placed once or twice. */
static void add_any_part(struct random *random, float hairline)
{
	struct structure *root = sketch.open, *part = store_add(sketch.store);
	struct name_set names = { 0 };

	sketch.open = part;
	if (random_one_in(random, 4))
		ADD(LIGHT_STATE, .lights = { .deactivate = 1U << choice(random, 1, 3) });
	name_set_add(&names, choice(random, 0, 15));
	ADD(ADD_NAMES, .names = names);
	add_mesh(any_mesh(random));
	sketch.open = root;
	add_aspects(random, any_aspects(random, hairline));
	add_any_clip_volume(random);
	for (int placements = choice(random, 1, 2); placements > 0; placements--) {
		add_any_matrix(random);
		ADD(EXECUTE, .structure = structure_id(part));
	}
}

/* Enough separate specks that the renderer draws all the small parts in lots. */
static void add_crowd(struct random *random)
{
	for (int i = 0; i < 64; i++) {
		ADD(MARKER_COLOR, .color = any_color(random));
		add_mesh(MESH(POINTS, { 1000, 1000, (float)i }));
	}
}

void jumble_sketch(uint64_t seed, float hairline)
{
	struct random random = { .seed = seed };

	sketch_begin();
	fill_tables(&random, &sketch.tables);
	for (int kind = 0; kind < BUNDLE_KIND_COUNT; kind++)
		sketch.tables.attributes.bundles[kind][1] = any_aspects(&random, hairline);
	add_ambient_light()->color = shade_between(&random, 0.3, 1);
	for (int lights = choice(&random, 1, 3); lights > 0; lights--)
		add_light(any_light(&random));
	for (int parts = 0; parts < 4; parts++)
		add_any_part(&random, hairline);
	if (random_one_in(&random, 3))
		add_crowd(&random);
}
