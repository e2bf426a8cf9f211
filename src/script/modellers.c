/* Spheres, cubes, cylinders, cones and planes. */
#include "base/log.h"
#include "script/classes.h"
#include "script/geometry.h"
#include "script/shapes.h"

#define MAX_SIZE 1e15
#define CUBE_NUMBERS 24

struct solid {
	double radius, width, height;
	int32_t resolution, resolution_cap, capped;
	struct value vertices;
};

static bool count_triangles(struct call *call)
{
	if (!object_settle(call->world, call->self, call->error))
		return false;
	call->answer =
		value_number(call->self->geometry ? (double)call->self->geometry->triangles : 0);
	return true;
}

static bool give_bounds(struct call *call)
{
	if (!object_settle(call->world, call->self, call->error))
		return false;
	if (call->self->geometry)
		call->answer = bounds_value(&call->self->geometry->bounds);
	return true;
}

const struct message modeller_messages[] = {
	{ "num_triangles?", "How many triangles it has.", .run = count_triangles },
	{ "bounds?", "(xmin, xmax, ymin, ymax, zmin, zmax).", .run = give_bounds },
	{ 0 },
};

static bool make_sphere(const struct recipe *recipe, struct geometry *geometry, struct error *error)
{
	(void)error;
	geometry_add_mesh(geometry, shape_sphere(recipe->numbers[0], (int)recipe->numbers[1]));
	return true;
}

static bool settle_sphere(struct call *call)
{
	struct solid *solid = call->self->state;
	int32_t asked = solid->resolution;

	solid->resolution = MIN(asked, solid->resolution_cap);
	if (!geometry_provide(call,
			      &(struct recipe){ make_sphere, (size_t)2 << 2 * solid->resolution,
						.numbers = { solid->radius, solid->resolution } }))
		return false;
	if (asked > solid->resolution)
		log_message("%s: the resolution %d is above resolution_cap, so %d is used",
			    call->self->name, asked, solid->resolution);
	return true;
}

static bool make_drum(const struct recipe *recipe, struct geometry *geometry, struct error *error)
{
	const double *numbers = recipe->numbers;

	(void)error;
	geometry_add_mesh(geometry, shape_drum(numbers[0], numbers[1], numbers[2],
					       (uint32_t)numbers[3], numbers[4] != 0));
	return true;
}

static bool settle_drum(struct call *call)
{
	const struct solid *solid = call->self->state;
	double top_radius = call->self->class == &cone_class ? 0 : solid->radius;

	return geometry_provide(
		call, &(struct recipe){ make_drum, 4 * (size_t)solid->resolution,
					.numbers = { solid->radius, top_radius, solid->height,
						     solid->resolution, solid->capped } });
}

static bool make_cube(const struct recipe *recipe, struct geometry *geometry, struct error *error)
{
	struct vec3 corners[8];

	(void)error;
	memcpy(corners, recipe->numbers, sizeof(corners));
	geometry_add_mesh(geometry, shape_hexahedron(corners));
	return true;
}

static bool settle_cube(struct call *call)
{
	struct value vertices = ((const struct solid *)call->self->state)->vertices;
	struct recipe recipe = { make_cube, .weight = 12 };

	if (vertices.count != 0 && vertices.count != CUBE_NUMBERS)
		return FAIL(call->error, "vertices takes %d numbers, not %u", CUBE_NUMBERS,
			    vertices.count);
	for (size_t i = 0; i < CUBE_NUMBERS; i++)
		recipe.numbers[i] = vertices.count ? list_items(vertices)[i].number
						   : (double)(i / 3 >> i % 3 & 1) - 0.5;
	return geometry_provide(call, &recipe);
}

static bool make_plane(const struct recipe *recipe, struct geometry *geometry, struct error *error)
{
	const double *numbers = recipe->numbers;

	(void)error;
	geometry_add_mesh(geometry, shape_plane(numbers[0], numbers[1], (uint32_t)numbers[2]));
	return true;
}

static bool settle_plane(struct call *call)
{
	const struct solid *solid = call->self->state;
	size_t cells = (size_t)solid->resolution;

	return geometry_provide(call, &(struct recipe){ make_plane, 2 * cells * cells,
							.numbers = { solid->width, solid->height,
								     solid->resolution } });
}

#define OF(kind, member) MEMBER(kind, struct solid, member)
#define SIZE(member) OF(NUMBER, member), .high = MAX_SIZE

static const struct message sphere_messages[] = {
	{ "radius", "1 at first.", SIZE(radius) },
	{ "resolution", "Gives 2 x 4^resolution triangles; 1, an octahedron, at first.",
	  OF(INTEGER, resolution), .low = 1, .high = 1000 },
	{ "resolution_cap", "A higher resolution is lowered to this, with a warning; 7 at first.",
	  OF(INTEGER, resolution_cap), .low = 1, .high = 10 },
	{ 0 },
};

static const struct message drum_messages[] = {
	{ "radius", "1 at first.", SIZE(radius) },
	{ "height", "1 at first.", SIZE(height) },
	{ "resolution", "The number of sides; 3 at first.", OF(INTEGER, resolution), .low = 3,
	  .high = 100000 },
	{ "capping", "Whether the ends are closed, as they are at first.", OF(FLAG, capped) },
	{ 0 },
};

static const struct message cube_messages[] = {
	{ "vertices", "Eight corners. From one to the next x changes fastest, then y, then z.",
	  OF(NUMBERS, vertices) },
	{ 0 },
};

static const struct message plane_messages[] = {
	{ "width", "Along x; 1 at first.", SIZE(width) },
	{ "height", "Along y; 1 at first.", SIZE(height) },
	{ "resolution", "The squares along each side; 1 at first.", OF(INTEGER, resolution),
	  .low = 1, .high = 1000 },
	{ 0 },
};

#define SOLID_CLASS(name_, help_, messages_, settle_, resolution)                            \
	{                                                                                    \
		.name = (name_), .help = (help_), .role = MODELLER, .messages = (messages_), \
		.shared_messages = modeller_messages, .state_size = sizeof(struct solid),    \
		.initial = &(const struct solid){ 1, 1, 1, resolution, 7, true, { 0 } },     \
		.settle = (settle_),                                                         \
	}

const struct class sphere_class = SOLID_CLASS("sphere_modeller", "A sphere about the origin.",
					      sphere_messages, settle_sphere, 1);
const struct class cube_class = SOLID_CLASS(
	"cube_modeller", "A cube from -0.5 to 0.5 on each axis.", cube_messages, settle_cube, 1);
const struct class cylinder_class =
	SOLID_CLASS("cylinder_modeller", "A cylinder along y, centred on the origin.",
		    drum_messages, settle_drum, 3);
const struct class cone_class =
	SOLID_CLASS("cone_modeller", "A cone that points up y, centred on the origin.",
		    drum_messages, settle_drum, 3);
const struct class plane_class =
	SOLID_CLASS("plane_modeller", "A rectangle that faces +z, centred on the origin.",
		    plane_messages, settle_plane, 1);
