/* Shapes given as lists of points and of their numbers. */
#include "geom/polygon.h"
#include "import/colormap.h"
#include "import/primitives.h"
#include "script/classes.h"
#include "script/geometry.h"

/* Where a recipe has each list. */
enum {
	POINTS,
	SCALARS,
	POLYGONS,
	STRIPS,
	LINES,
};

struct data {
	struct value lists[LINES + 1];
};

struct display {
	struct value data;
	double range[2];
	int32_t shows_scalars;
};

/* Each cell is a count, then so many numbers of points. */
static bool add_cells(struct primitives *primitives, const struct recipe *recipe, int which,
		      struct error *error)
{
	static const char *const names[] = { [POLYGONS] = "polygons", "triangle_strips", "lines" };
	const struct value *items = list_items(recipe->values[which]);
	size_t length = recipe->values[which].count, points = recipe->values[POINTS].count / 3;
	uint32_t *corners = alloc_array(length + 1, sizeof(*corners));
	size_t at = 0, end = 0, count = 0;

	for (; at < length; at++) {
		double number = items[at].number;
		double least = at < end ? 1 : primitives->kind;

		if (number != floor(number) || number < least ||
		    number > (double)(at < end ? points : length - at - 1))
			break;
		if (at == end) {
			end = at + 1 + (size_t)number;
			count = 0;
			continue;
		}
		corners[count++] = (uint32_t)number - 1;
		if (at + 1 == end)
			(which == STRIPS ? primitives_add_strip : primitives_add)(primitives,
										  corners, count);
	}
	free(corners);
	if (at < end)
		return FAIL(error,
			    "item %zu of %s is %g, but the points are numbered from 1 to %zu",
			    at + 1, names[which], items[at].number, points);
	return at == length ||
	       FAIL(error,
		    "item %zu of %s is %g, but must count the %d or more points that follow it",
		    at + 1, names[which], items[at].number, primitives->kind);
}

static struct rgba8 *map_scalars(struct value scalars, const double range[2])
{
	struct rgba8 *colors = alloc_array(scalars.count, sizeof(*colors));
	double low = range[0], high = range[1];
	struct legend legend = { .color_count = 0 };

	colormap_fill(&legend);
	LIST_FOR_EACH (scalar, scalars) {
		low = isnan(range[0]) ? fmin(low, scalar->number) : low;
		high = isnan(range[0]) ? fmax(high, scalar->number) : high;
	}
	for (size_t i = 0; i < scalars.count; i++) {
		double share =
			high > low ? (list_items(scalars)[i].number - low) / (high - low) : 0.5;

		colors[i] = legend.colors[(int)CLAMP(share * legend.color_count, 0,
						     legend.color_count - 1)];
	}
	return colors;
}

static void add_mesh(struct geometry *geometry, const struct recipe *recipe,
		     struct primitives *primitives)
{
	const struct value *numbers = list_items(recipe->values[POINTS]);

	if (primitives_count(primitives) == 0)
		return;

	struct mesh *mesh = primitives_take(primitives);

	mesh->vertex_count = recipe->values[POINTS].count / 3;
	mesh->positions = alloc_array(mesh->vertex_count, sizeof(*mesh->positions));
	for (size_t i = 0; i < mesh->vertex_count; i++, numbers += 3)
		mesh->positions[i] = vec3_narrow(
			(struct vec3){ numbers[0].number, numbers[1].number, numbers[2].number });
	if (recipe->values[SCALARS].count > 0)
		mesh->colors = map_scalars(recipe->values[SCALARS], recipe->numbers);
	mesh_recut_fans(mesh);
	geometry_add_mesh(geometry, mesh);
}

static bool make(const struct recipe *recipe, struct geometry *geometry, struct error *error)
{
	uint32_t numbers = recipe->values[POINTS].count, scalars = recipe->values[SCALARS].count;
	struct primitives triangles = { .kind = MESH_TRIANGLES }, lines = { .kind = MESH_LINES };

	if (numbers == 0)
		return true;
	if (numbers % 3 != 0)
		return FAIL(error, "points has %u numbers, but each point takes three", numbers);
	if (scalars > 0 && scalars != numbers / 3)
		return FAIL(error, "there are %u scalars for %u points", scalars, numbers / 3);

	bool made = add_cells(&triangles, recipe, POLYGONS, error) &&
		    add_cells(&triangles, recipe, STRIPS, error) &&
		    add_cells(&lines, recipe, LINES, error);

	if (made) {
		add_mesh(geometry, recipe, &triangles);
		add_mesh(geometry, recipe, &lines);
	}
	primitives_finish(&triangles);
	primitives_finish(&lines);
	return made;
}

/* `wanted` has a bit for each list. */
static bool provide(struct call *call, const struct object *source, unsigned wanted,
		    const double range[2])
{
	struct recipe recipe = { make, .numbers = { range[0], range[1] } };

	for (size_t i = 0; source && i <= LINES; i++) {
		if (wanted >> i & 1)
			recipe.values[i] = ((const struct data *)source->state)->lists[i];
		recipe.weight += recipe.values[i].count;
	}
	return run_charge(call->world, recipe.weight / 8, call->error) &&
	       geometry_provide(call, &recipe);
}

static bool settle_display(struct call *call)
{
	const struct display *display = call->self->state;
	unsigned cells = call->self->class == &display_polygons_class ? POLYGONS : STRIPS;

	return provide(call, value_target(display->data),
		       1U << POINTS | (unsigned)display->shows_scalars << SCALARS | 1U << cells,
		       display->range);
}

static void unsettle_displays(struct call *call, const struct class *class)
{
	FOR_EACH_INSTANCE (object, call->world, class) {
		call->world->run.steps++;
		if (!object->deleted &&
		    value_target(((struct display *)object->state)->data) == call->self)
			object_edit(call->world, object);
	}
}

static bool settle_data(struct call *call)
{
	if (call->self->born_in != call->world->transaction) {
		unsettle_displays(call, &display_polygons_class);
		unsettle_displays(call, &display_strips_class);
	}
	return provide(call, call->self, ~0U, (const double[]){ NAN, NAN });
}

#define LIST(which) MEMBER(NUMBERS, struct data, lists[which])

static const struct message data_messages[] = {
	{ "points", "x, y and z for each.", LIST(POINTS) },
	{ "polygons", "For each, a count and then so many numbers of points, from 1.",
	  LIST(POLYGONS) },
	{ "triangle_strips", "Likewise.", LIST(STRIPS) },
	{ "lines", "Likewise.", LIST(LINES) },
	{ "scalars", "A number for each point, shown as a colour.", LIST(SCALARS) },
	{ 0 },
};

const struct class display_data_class = {
	.name = "display_data",
	.help = "Points, and what joins them. As a modeller it shows all that it has.",
	.role = MODELLER,
	.messages = data_messages,
	.shared_messages = modeller_messages,
	.state_size = sizeof(struct data),
	.settle = settle_data,
};

#define OF(kind, member) MEMBER(kind, struct display, member)

static const struct message display_messages[] = {
	{ "data_in", "Where the lists are.", OF(OBJECT, data), .role = "display_data" },
	{ "range", "The scalars at the ends of the colour map; the least and greatest unless set.",
	  OF(PAIR, range) },
	{ "scalar_visibility", "Whether scalars give the colour, as they do at first.",
	  OF(FLAG, shows_scalars) },
	{ 0 },
};

static const struct display display_initial = { .range = { NAN, NAN }, .shows_scalars = true };

#define DISPLAY_CLASS(name_, help_)                                                               \
	{                                                                                         \
		.name = (name_), .help = (help_), .role = MODELLER, .messages = display_messages, \
		.shared_messages = modeller_messages, .state_size = sizeof(struct display),       \
		.initial = &display_initial, .settle = settle_display,                            \
	}

const struct class display_polygons_class =
	DISPLAY_CLASS("display_polygons", "A modeller for the polygons of a display_data.");
const struct class display_strips_class =
	DISPLAY_CLASS("display_triangle_strips", "A modeller for its triangle strips.");
