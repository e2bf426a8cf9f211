/* Specimens of surfaces under the classic lighting equation. */
#include "check/set.h"

/* The highlight is broad enough to reach a vertex. */
static void method(struct set *set, int32_t shading)
{
	set->material.specular_power = 4;
	PUT(set, MATERIAL, .material = set->material);
	PUT(set, SHADING, .integer = shading);
	set_show_pair(set);
}

static void reflectances(struct set *set, int32_t shading)
{
	PUT(set, SHADING, .integer = shading);
	for (int32_t model = REFLECTANCE_NONE; model <= REFLECTANCE_SPECULAR; model++) {
		PUT(set, REFLECTANCE, .integer = model);
		set_place(set, 1.2 * (model - 2.5), 0, 0.58, 0);
		set_show(set, prop_ball(16));
	}
}

static void half_vector(struct set *set, int32_t shading)
{
	set->material.half_vector = true;
	set->material.ambient_color = color_rgb(0.2F, 0.9F, 0.3F);
	set->material.specular_color = color_rgb(1, 0.3F, 0.8F);
	method(set, shading);
}

static void lamps(struct set *set, int32_t type)
{
	struct light lamp = { (enum light_type)type,	    { 1, 0.9F, 0.7F, 1 },
			      .position = { -1.5, 1, 2.5 }, .direction = { 0.2, -0.4, -1 },
			      .attenuation = { 0.4, 0.25 }, .concentration = 6,
			      .spread = radians(24) };
	struct light other = lamp;

	other.color = (struct rgba){ 0.5F, 0.7F, 1, 1 };
	other.follows_view = true;
	other.position = (struct vec3){ 1, 0.6, -3 };
	set_light_with(set, lamp, other);
	set_place(set, 0, 0, 2.2, -15);
	set_show(set, prop_sheet(1));
	set_show_pair(set);
}

static void mesh_colors(struct set *set, int32_t shading)
{
	PUT(set, SHADING, .integer = shading);
	set_place(set, -1.2, 0, 1.15, 25);
	set_show(set, prop_color_vertices(prop_ball(10)));
	set_place(set, 1.2, 0, 1.1, 55);
	set_show(set, prop_color_facets(prop_ring(14)));
}

static void cut_open(struct set *set)
{
	struct clip_volume volume = {
		.count = 2,
		.planes = { { { 0, 0, 0.4F }, { 0.1F, -0.3F, -0.95F } },
			    { { 0, -0.7F, 0 }, { 0.2F, 0.98F, 0 } } },
	};

	PUT(set, CLIP_VOLUME, .clip = volume);
	PUT(set, CLIPPING, .integer = true);
}

static void clipping(struct set *set, int32_t style)
{
	cut_open(set);
	PUT(set, STYLE, .integer = style);
	set_show_pair(set);
}

static void back_faces(struct set *set, int32_t shading)
{
	cut_open(set);
	PUT(set, DISTINGUISH_FACES, .integer = true);
	PUT(set, BACK_COLOR, .color = color_rgb(0.9F, 0.2F, 0.3F));
	PUT(set, BACK_SHADING, .integer = shading);
	PUT(set, BACK_REFLECTANCE, .integer = REFLECTANCE_DIFFUSE);
	PUT(set, BACK_MATERIAL, .material = set->material);
	set_show_pair(set);
}

static void culling(struct set *set, int32_t side)
{
	PUT(set, CULLING, .integer = side);
	set_show_pair(set);
}

/* Many placements of one part, squashed, and every other one mirrored. */
static void instances(struct set *set, int32_t across)
{
	struct structure *root = set->root, *part = store_add(set->store);
	double step = 4.6 / across;

	set->root = part;
	set_show(set, prop_ball(12));
	set->root = root;
	for (int32_t i = 0; i < across * across / 2; i++) {
		int32_t column = i % across, row = i / across;
		struct vec3 squash = { i % 2 ? -1 : 1, 0.45, 1 };

		set_place(set, step * (column + 0.5) - 2.3, step * (row + 0.5) - 1.15, step / 2,
			  17.0 * i);
		PUT(set, LOCAL_TRANSFORM, .transform = { mat4_scaling(squash), COMPOSE_PRE });
		PUT(set, COLOR,
		    .color = color_rgb((float)(column + 1) / (float)across, 0.7F, 0.5F));
		PUT(set, EXECUTE, .structure = structure_id(part));
	}
}

/* Enough separate meshes that they share draw calls. */
static void small_parts(struct set *set, int32_t count)
{
	for (int32_t i = 0; i < count; i++) {
		int32_t column = i % 12, row = i / 12;

		PUT(set, COLOR, .color = color_rgb((float)i / (float)count, 0.5F, (float)(i % 2)));
		set_place(set, 0.38 * (column - 5.5), 0.38 * (row - 3), 0.16, 0);
		set_show(set, prop_sheet(1));
	}
}

/* More vertices than 16-bit indices can name. */
static void large_mesh(struct set *set, int32_t segments)
{
	set_place(set, 0, 0, 1.6, 50);
	set_show(set, prop_color_vertices(prop_ring((uint32_t)segments)));
}

static void transparency(struct set *set, int32_t sheets)
{
	set_place(set, -0.8, 0, 0.7, 0);
	set_show(set, prop_ball(12));
	set->material.opacity = 0.45F;
	PUT(set, MATERIAL, .material = set->material);
	for (int32_t i = 0; i < sheets; i++) {
		PUT(set, COLOR,
		    .color = color_rgb((float)(i == 0), (float)(i == 1), (float)(i == 2)));
		set_place(set, 0.7 * (i - 1), 0.1 * i, 1.1, 40.0 * (i - 1) + 5);
		set_show(set, prop_sheet(1));
	}
}

static void depth_cue(struct set *set, int32_t index)
{
	set->tables.depth_cues[index] =
		(struct depth_cue){ true, 0.6, 0.3, 0.95, 0.15, { 0.1F, 0.5F, 0.4F, 1 } };
	PUT(set, DEPTH_CUE_INDEX, .integer = index);
	set_show_pair(set);
}

static void color_mapping(struct set *set, int32_t index)
{
	struct color_mapping *mapping = &set->tables.color_mappings[index];

	mapping->color_count = COLOR_MAPPING_MAX_COLORS;
	mapping->weights = (struct vec3f){ 0.7F, 0.2F, 0.1F };
	for (int i = 0; i < COLOR_MAPPING_MAX_COLORS; i++)
		mapping->colors[i] = (struct rgba8){ (uint8_t)i, 80, (uint8_t)(255 - i), 255 };
	PUT(set, COLOR_MAPPING_INDEX, .integer = index);
	set_show_pair(set);
}

static void hatches(struct set *set, int32_t last)
{
	PUT(set, STYLE, .integer = STYLE_HATCH);
	for (int32_t hatch = HATCH_HORIZONTAL; hatch <= last; hatch++) {
		PUT(set, STYLE_INDEX, .integer = hatch);
		set_place(set, 1.6 * ((hatch - 1) % 3 - 1), hatch > 3 ? -0.75 : 0.75, 0.68, 10);
		set_show(set, prop_sheet(1));
	}
}

static void patterns(struct set *set, int32_t shading)
{
	struct pattern *pattern = &set->tables.patterns[2];

	*pattern = (struct pattern){ .width = 3, .height = 2 };
	for (int32_t i = 0; i < 6; i++)
		pattern->cells[i].index = i + 2;
	PUT(set, STYLE, .integer = STYLE_PATTERN);
	PUT(set, STYLE_INDEX, .integer = 2);
	PUT(set, PATTERN_SIZE, .pair = { 0.9F, 0.7F });
	set_place(set, -1.2, 0, 1, 40);
	set_show(set, prop_sheet(2));
	PUT(set, SHADING, .integer = shading);
	set_place(set, 1.2, 0, 1, -30);
	set_show(set, prop_sheet(2));
}

/* A second view, parallel, in a box that cuts it on every side. */
static void views(struct set *set, int32_t index)
{
	set->tables.views[index] =
		(struct view){ mat4_identity(),
			       view_parallel((struct vec2){ 2.5, 1.5625 }, -2, 2),
			       true,
			       { { 0.1, -0.5, -0.4 }, { 0.8, 0.6, 0.2 } } };
	set_place(set, -1.2, 0, 1.1, 55);
	set_show(set, prop_ring(14));
	PUT(set, VIEW_INDEX, .integer = index);
	set_place(set, 1.2, 0, 1.15, 25);
	set_show(set, prop_ball(10));
}

static void drawing_order(struct set *set, int32_t highlighted)
{
	set_show_pair(set);
	PUT(set, HIDES_SURFACES, .integer = false);
	name_set_add(&set->tables.attributes.highlighting.include, highlighted);
	PUT(set, ADD_NAMES, .names = set->tables.attributes.highlighting.include);
	set_place(set, 0, 0, 0.8, 0);
	set_show(set, prop_sheet(1));
}

static void antialiasing(struct set *set, int32_t opacity_percent)
{
	set->samples = 4;
	set->material.opacity = (float)opacity_percent / 100;
	PUT(set, MATERIAL, .material = set->material);
	PUT(set, REFLECTANCE, .integer = REFLECTANCE_NONE);
	set_show_pair(set);
}

const struct recipe surface_recipes[] = {
	{ "flat", method, SHADING_FLAT },
	{ "gouraud", method, SHADING_GOURAUD },
	{ "dot-product", method, SHADING_DOT_PRODUCT },
	{ "phong", method, SHADING_PHONG },
	{ "flat-phong", method, SHADING_FLAT_PHONG },
	{ "fake-phong", method, SHADING_FAKE_PHONG },
	{ "reflectances", reflectances, SHADING_PHONG },
	{ "half-vector", half_vector, SHADING_PHONG },
	{ "positional-lights", lamps, LIGHT_POSITIONAL },
	{ "spot-lights", lamps, LIGHT_SPOT },
	{ "mesh-colors", mesh_colors, SHADING_PHONG },
	{ "clipping", clipping, STYLE_SURFACE },
	{ "hollow-rims", clipping, STYLE_HOLLOW },
	{ "back-faces", back_faces, SHADING_GOURAUD },
	{ "culling", culling, CULL_FRONT },
	{ "instances", instances, 6 },
	{ "small-parts", small_parts, 84 },
	{ "large-mesh", large_mesh, 384 },
	{ "transparency", transparency, 3 },
	{ "depth-cue", depth_cue, 1 },
	{ "color-mapping", color_mapping, 1 },
	{ "hatches", hatches, HATCH_DIAGONAL_GRID },
	{ "patterns", patterns, SHADING_GOURAUD },
	{ "views", views, 1 },
	{ "drawing-order", drawing_order, 1 },
	{ "antialiasing", antialiasing, 100 },
	{ "antialiased-layers", antialiasing, 80 },
	{ 0 },
};
