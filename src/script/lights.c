/* Lights, and the renderer, which chooses among them and among the actors. */
#include "script/classes.h"
#include "script/request.h"

/* One entry of the table is for ambient light. */
#define MAX_LIGHTS (LIGHT_COUNT - 1)

struct lamp {
	struct vec3 position, focal_point, color;
	double intensity;
	int32_t on, positional, follows_camera;
};

struct stagehand {
	struct value actors, lights, cameras;
	struct vec3 background, ambient_light;
	int32_t backlit;
};

/* The renderer in use is the last that was made, or else the class. */
static struct object *current_renderer(const struct world *world)
{
	struct object *renderer = world_class(world, &renderer_class)->family->youngest;

	while (renderer->deleted)
		renderer = renderer->previous;
	return renderer;
}

static struct rgba rgba_of(struct vec3 color, double factor)
{
	struct vec3f scaled = vec3_narrow(vec3_scale(color, factor));

	return (struct rgba){ scaled.x, scaled.y, scaled.z, 1 };
}

struct rig {
	struct light lights[LIGHT_COUNT];
	size_t count; /* It may be more than there is room for. */
	size_t seen;
	bool backlit;
};

static void add_lamp(struct rig *rig, const struct object *object)
{
	if (!object || object->deleted)
		return;

	const struct lamp *lamp = object->state;
	struct vec3 direction = vec3_normalize(vec3_sub(lamp->focal_point, lamp->position));

	rig->seen++;
	for (int side = 0; lamp->on && side <= rig->backlit; side++, rig->count++) {
		if (rig->count < MAX_LIGHTS)
			rig->lights[rig->count] = (struct light){
				.type = lamp->positional ? LIGHT_POSITIONAL : LIGHT_DIRECTIONAL,
				.color = rgba_of(lamp->color, lamp->intensity),
				.follows_view = lamp->follows_camera,
				.position = vec3_scale(lamp->position, side ? -1 : 1),
				.direction = vec3_scale(direction, side ? -1 : 1),
				.attenuation = { 1, 0 },
			};
	}
}

static void gather_lights(const struct world *world, struct rig *rig)
{
	const struct stagehand *renderer = current_renderer(world)->state;

	rig->count = rig->seen = 0;
	rig->backlit = renderer->backlit;
	LIST_FOR_EACH (item, renderer->lights)
		add_lamp(rig, item->object);
	if (renderer->lights.type != VALUE_NONE)
		return;
	FOR_EACH_INSTANCE (object, world, &light_class)
		add_lamp(rig, object);
}

static bool check_lights(struct call *call)
{
	struct rig rig;

	gather_lights(call->world, &rig);
	return run_charge(call->world, rig.seen / 8, call->error) &&
	       (rig.count <= MAX_LIGHTS ||
		FAIL(call->error, "more than %d lights are on, which is the limit", MAX_LIGHTS));
}

static void publish_lights(struct world *world, struct object *changed)
{
	const struct stagehand *renderer = current_renderer(world)->state;
	struct world_setting *setting = &world->setting;
	struct light_state state = { 0, 0 };
	struct rig rig;

	(void)changed;
	gather_lights(world, &rig);
	rig.count = MIN(rig.count, MAX_LIGHTS);
	rig.lights[rig.count++] =
		(struct light){ .type = LIGHT_AMBIENT, rgba_of(renderer->ambient_light, 1) };
	if (rig.seen == 0)
		rig.count = 0;
	memcpy(setting->lights, rig.lights, rig.count * sizeof(*rig.lights));
	if (rig.count == setting->light_count)
		return;
	setting->light_count = rig.count;
	if (rig.count > 0) {
		state.deactivate = (1U << (LIGHT_COUNT - rig.count)) - 1;
		state.activate = ((1U << LIGHT_COUNT) - 1) & ~state.deactivate;
	}
	structure_replace(store_find(world->store, world->root), 0,
			  &(struct element){ ELEMENT_LIGHT_STATE, .lights = state });
}

#define OF_LAMP(kind, member) MEMBER(kind, struct lamp, member)

static const struct message light_messages[] = {
	{ "position", "Where it shines from; (0, 0, 1) at first.", OF_LAMP(VECTOR, position) },
	{ "focal_point", "Where it shines to; the origin at first.", OF_LAMP(VECTOR, focal_point) },
	{ "color", "White at first.", OF_LAMP(COLOR, color) },
	{ "intensity", "1 at first.", OF_LAMP(NUMBER, intensity), .high = 1 },
	{ "positional", "Whether its rays spread from its position. At first they are parallel.",
	  OF_LAMP(FLAG, positional) },
	{ "follows_camera", "Whether it is fixed to the view, with +z toward the viewer.",
	  OF_LAMP(FLAG, follows_camera) },
	{ "switch", "Whether it is on, as it is at first.", OF_LAMP(FLAG, on) },
	{ "on!", "Turns it on.", OF_LAMP(NOTHING, on), .preset = true },
	{ "off!", "Turns it off.", OF_LAMP(NOTHING, on), .preset = false },
	{ 0 },
};

const struct class light_class = {
	.name = "light",
	.help = "A source of light. A script's lights take the place of the viewer's.",
	.messages = light_messages,
	.state_size = sizeof(struct lamp),
	.initial =
		&(const struct lamp){
			.position.z = 1, .color = { 1, 1, 1 }, .intensity = 1, .on = true },
	.settle = check_lights,
	.publish = publish_lights,
};

static bool use_first_camera(struct call *call)
{
	const struct value *first = list_items(((struct stagehand *)call->self->state)->cameras);

	if (first && value_target(*first))
		camera_choose(call->world, first->object);
	return true;
}

static bool request_frame(struct call *call)
{
	struct request *request = call->world->run.request;

	if (request && request->chore == CHORE_NONE)
		request->chore = CHORE_DRAW;
	return true;
}

static void publish_renderer(struct world *world, struct object *changed)
{
	const struct stagehand *renderer = current_renderer(world)->state;

	world->setting.has_background = !isnan(renderer->background.x);
	world->setting.background = rgba_of(renderer->background, 1);
	publish_lights(world, changed);
	actors_choose(world, renderer->actors);
}

#define OF_RENDERER(kind, member) MEMBER(kind, struct stagehand, member)

static const struct message renderer_messages[] = {
	{ "actors", "Those to show, with their children. Until it is set, all are shown.",
	  OF_RENDERER(OBJECTS, actors), .role = "actor", .starts_full = true },
	{ "lights", "Those to use. Until it is set, all are used.", OF_RENDERER(OBJECTS, lights),
	  .role = "light", .starts_full = true, .run = check_lights },
	{ "cameras", "Turns on the first of them.", OF_RENDERER(OBJECTS, cameras), .role = "camera",
	  .run = use_first_camera },
	{ "background", "The colour behind the scene.", OF_RENDERER(COLOR, background) },
	{ "ambient_light", "What goes with a script's own lights; white at first.",
	  OF_RENDERER(COLOR, ambient_light) },
	{ "backlit", "Gives each light a twin, opposite it through the origin.",
	  OF_RENDERER(FLAG, backlit), .run = check_lights },
	{ "render!", "On the socket, answers once a frame is drawn. Changes show without it.",
	  .run = request_frame },
	{ 0 },
};

const struct class renderer_class = {
	.name = "renderer",
	.help = "What is shown. A script needs none. The last that was made is in use; while there "
		"is none, the class acts as one.",
	.messages = renderer_messages,
	.state_size = sizeof(struct stagehand),
	.initial = &(const struct stagehand){ .background = { NAN, NAN, NAN },
					      .ambient_light = { 1, 1, 1 } },
	.publish = publish_renderer,
};
