#include "script/property.h"

#include <stdio.h>

#include "scene/look.h"
#include "script/classes.h"

/* What a property has been told. It leaves the rest to be inherited. */
enum {
	GIVES_COLOR = 1 << 0,
	GIVES_MATERIAL = 1 << 1,
	GIVES_SHADING = 1 << 2,
	GIVES_STYLE = 1 << 3,
	GIVES_EDGES = 1 << 4,
	GIVES_EDGE_COLOR = 1 << 5,
	GIVES_LINE_WIDTH = 1 << 6,
	GIVES_POINT_SIZE = 1 << 7,
	GIVES_METALLIC = 1 << 8,
	GIVES_ROUGHNESS = 1 << 9,
};

struct property {
	struct vec3 color, ambient_color, specular_color, edge_color;
	double ambient, diffuse, specular, specular_power, opacity;
	double metallic, roughness, line_width, point_size;
	int32_t shading, style, edges_visible;
	bool ambient_follows; /* So that actors which differ only in colour are drawn together. */
};

struct property_notes {
	bool is_implicit;
};

static struct vec3 vector_of(struct color color)
{
	return (struct vec3){ color.direct.r, color.direct.g, color.direct.b };
}

static struct color color_of(struct vec3 vector)
{
	return color_rgb((float)vector.x, (float)vector.y, (float)vector.z);
}

/* So that 0.2F reads back as 0.2. */
static double tidy(double number)
{
	return round(number * 1e6) / 1e6;
}

static struct vec3 tidy_color(struct color color)
{
	struct vec3 v = color.index == COLOR_DIRECT ? vector_of(color) : (struct vec3){ 1, 1, 1 };

	return (struct vec3){ tidy(v.x), tidy(v.y), tidy(v.z) };
}

void property_class_init(struct world *world)
{
	const struct aspects *aspects = &world->aspects;
	const struct material *material = &aspects->front.material;
	bool follows = material->ambient_color.index == COLOR_INTRINSIC;

	*(struct property *)world_class(world, &property_class)->state = (struct property){
		.color = tidy_color(aspects->front.color),
		.ambient_color =
			tidy_color(follows ? aspects->front.color : material->ambient_color),
		.specular_color = tidy_color(material->specular_color),
		.edge_color = tidy_color(aspects->edge.color),
		.ambient = tidy(material->ambient),
		.diffuse = tidy(material->diffuse),
		.specular = tidy(material->specular),
		.specular_power = tidy(material->specular_power),
		.opacity = tidy(material->opacity),
		.metallic = tidy(aspects->metallic),
		.roughness = tidy(aspects->roughness),
		.line_width = aspects->line.size,
		.point_size = aspects->marker.size,
		.shading = aspects->front.shading,
		.style = aspects->front.style,
		.edges_visible = aspects->edges_visible,
		.ambient_follows = follows,
	};
}

static struct material material_of(const struct world *world, const struct property *property)
{
	struct material material = world->aspects.front.material;

	material.ambient = (float)property->ambient;
	material.diffuse = (float)property->diffuse;
	material.specular = (float)property->specular;
	material.specular_power = (float)property->specular_power;
	material.opacity = (float)property->opacity;
	material.specular_color = color_of(property->specular_color);
	material.ambient_color = property->ambient_follows
					 ? (struct color){ .index = COLOR_INTRINSIC }
					 : color_of(property->ambient_color);
	return material;
}

#define EMIT(type, ...) run_add(run, &(struct element){ type, __VA_ARGS__ })

static void emit_side(struct element_run *run, const struct world *world,
		      const struct property *property, uint32_t given, bool back)
{
	if (given & GIVES_COLOR)
		EMIT(back ? ELEMENT_BACK_COLOR : ELEMENT_COLOR, .color = color_of(property->color));
	if (given & GIVES_MATERIAL)
		EMIT(back ? ELEMENT_BACK_MATERIAL : ELEMENT_MATERIAL,
		     .material = material_of(world, property));
	if (given & GIVES_SHADING)
		EMIT(back ? ELEMENT_BACK_SHADING : ELEMENT_SHADING, .integer = property->shading);
	if (given & GIVES_STYLE)
		EMIT(back ? ELEMENT_BACK_STYLE : ELEMENT_STYLE, .integer = property->style);
}

/* What the back has no say in. */
static void emit_shared(struct element_run *run, const struct world *world,
			const struct property *property, uint32_t given)
{
	if (given & GIVES_COLOR) {
		EMIT(ELEMENT_LINE_COLOR, .color = color_of(property->color));
		EMIT(ELEMENT_MARKER_COLOR, .color = color_of(property->color));
	}
	if (given & GIVES_MATERIAL)
		EMIT(ELEMENT_STROKE_MATERIAL, .material = material_of(world, property));
	if (given & GIVES_METALLIC)
		EMIT(ELEMENT_METALLIC, .real = (float)property->metallic);
	if (given & GIVES_ROUGHNESS)
		EMIT(ELEMENT_ROUGHNESS, .real = (float)property->roughness);
	if (given & GIVES_EDGES)
		EMIT(ELEMENT_EDGES_VISIBLE, .integer = property->edges_visible);
	if (given & GIVES_EDGE_COLOR)
		EMIT(ELEMENT_EDGE_COLOR, .color = color_of(property->edge_color));
	if (given & GIVES_LINE_WIDTH) {
		EMIT(ELEMENT_LINE_WIDTH, .real = (float)property->line_width);
		EMIT(ELEMENT_EDGE_WIDTH, .real = (float)property->line_width);
	}
	if (given & GIVES_POINT_SIZE)
		EMIT(ELEMENT_MARKER_SIZE, .real = (float)property->point_size);
}

void property_emit(struct element_run *run, const struct world *world, const struct object *front,
		   const struct object *back)
{
	if (front) {
		emit_side(run, world, front->state, front->given, false);
		emit_shared(run, world, front->state, front->given);
	}
	if (back) {
		EMIT(ELEMENT_DISTINGUISH_FACES, .integer = true);
		emit_side(run, world, back->state, back->given, true);
	}
}

bool property_is_implicit(const struct object *property)
{
	return ((const struct property_notes *)object_notes(property))->is_implicit;
}

struct object *property_create_for(struct world *world, const struct object *owner,
				   struct error *error)
{
	char name[NAME_MAX_LENGTH];
	int length = snprintf(name, sizeof(name), "%.900s.property", owner->name);

	/* An earlier one may have been lent to another actor. */
	if (object_find(world, span_of(name)))
		snprintf(name + length, sizeof(name) - (size_t)length, "%zu", ++world->spare_names);

	struct object *property = object_create(world, &property_class, span_of(name), error);

	if (property)
		((struct property_notes *)object_notes(property))->is_implicit = true;
	return property;
}

static bool follow_color(struct call *call)
{
	struct property *property = call->self->state;

	property->ambient_color = property->color;
	property->ambient_follows = true;
	return true;
}

static bool part_colors(struct call *call)
{
	((struct property *)call->self->state)->ambient_follows = false;
	return true;
}

static bool reset(struct call *call)
{
	if (!call->self->is_class) {
		object_reset(call->world, call->self);
		return true;
	}
	object_edit(call->world, call->self);
	property_class_init(call->world);
	call->self->given = 0;
	return true;
}

static const char *const shadings[] = {
	"",
	[SHADING_FLAT] = "flat",
	[SHADING_GOURAUD] = "gouraud",
	[SHADING_DOT_PRODUCT] = "dot_product",
	[SHADING_PHONG] = "phong",
	[SHADING_FLAT_PHONG] = "flat_phong",
	[SHADING_FAKE_PHONG] = "fake_phong",
	[SHADING_PBR] = "pbr",
	NULL,
};

static const char *const styles[] = {
	"",
	[STYLE_WIREFRAME] = "wireframe",
	[STYLE_SURFACE] = "surface",
	[STYLE_POINTS] = "points",
	NULL,
};

#define OF(kind, member, gives_) MEMBER(kind, struct property, member), .gives = GIVES_##gives_
#define FRACTION(member) OF(NUMBER, member, MATERIAL), .high = 1
#define PRESET(member, gives_, value) OF(NOTHING, member, gives_), .preset = (value)

static const struct message messages[] = {
	{ "color", "The colour, under ambient and diffuse light alike.", OF(COLOR, color, COLOR),
	  .run = follow_color },
	{ "ambient", "The ambient coefficient.", FRACTION(ambient) },
	{ "diffuse", "The diffuse coefficient.", FRACTION(diffuse) },
	{ "specular", "The specular coefficient.", FRACTION(specular) },
	{ "specular_power", "Higher gives smaller highlights.",
	  OF(NUMBER, specular_power, MATERIAL), .high = 1000 },
	{ "ambient_color", "The colour under ambient light.", OF(COLOR, ambient_color, MATERIAL),
	  .run = part_colors },
	{ "diffuse_color", "The colour under other light.",
	  OF(COLOR, color, COLOR | GIVES_MATERIAL), .run = part_colors },
	{ "specular_color", "The colour of highlights.", OF(COLOR, specular_color, MATERIAL) },
	{ "transparency", "As in LYMB, 1 is solid and 0 is invisible.", FRACTION(opacity) },
	{ "opacity", "The same, by a clearer name.", FRACTION(opacity) },
	{ "interpolation", "How light varies across a polygon.", OF(CHOICE, shading, SHADING),
	  .choices = shadings },
	{ "flat!", "One colour for each polygon.", PRESET(shading, SHADING, SHADING_FLAT) },
	{ "gouraud!", "Lights the vertices.", PRESET(shading, SHADING, SHADING_GOURAUD) },
	{ "phong!", "Lights each pixel.", PRESET(shading, SHADING, SHADING_PHONG) },
	{ "pbr!", "Physically based shading, which uses the next two.",
	  PRESET(shading, SHADING, SHADING_PBR) },
	{ "metallic", "1 for bare metal.", OF(NUMBER, metallic, METALLIC), .high = 1 },
	{ "roughness", "0 is a mirror.", OF(NUMBER, roughness, ROUGHNESS), .high = 1 },
	{ "representation", "How polygons are drawn.", OF(CHOICE, style, STYLE),
	  .choices = styles },
	{ "points!", "Draws the vertices.", PRESET(style, STYLE, STYLE_POINTS) },
	{ "wireframe!", "Draws the outlines.", PRESET(style, STYLE, STYLE_WIREFRAME) },
	{ "surface!", "Fills the polygons.", PRESET(style, STYLE, STYLE_SURFACE) },
	{ "edge_visibility", "Whether polygons have edges.", OF(FLAG, edges_visible, EDGES) },
	{ "edge_visibility_on!", "Shows edges.", PRESET(edges_visible, EDGES, true) },
	{ "edge_visibility_off!", "Hides edges.", PRESET(edges_visible, EDGES, false) },
	{ "edge_color", "The colour of edges.", OF(COLOR, edge_color, EDGE_COLOR) },
	{ "line_width", "Of lines, wireframes and edges, in pixels.",
	  OF(NUMBER, line_width, LINE_WIDTH), .low = 1, .high = PEN_MAX_SIZE },
	{ "point_size", "In pixels.", OF(NUMBER, point_size, POINT_SIZE), .low = 1,
	  .high = PEN_MAX_SIZE },
	{ "default!", "Takes the class's values again. A model's own look comes back.",
	  .run = reset },
	{ 0 },
};

const struct class property_class = {
	.name = "property",
	.help = "How a surface looks. What a property has not been told comes from the model's "
		"file, the parent actor or the command line.",
	.messages = messages,
	.state_size = sizeof(struct property),
	.notes_size = sizeof(struct property_notes),
};
