#include "script/show-classes.h"

#include "base/map.h"
#include "script/classes.h"

#define UNSET_VECTOR          \
	{                     \
		NAN, NAN, NAN \
	}
#define UNSET_PAIR       \
	{                \
		NAN, NAN \
	}

struct show_state {
	double idle_seconds, turn_speed;
	int32_t has_buttons;
	struct value hint, font;
	struct vec3 accent;
	int32_t direction;
	uint32_t steps;
};

struct show_notes {
	uint32_t steps;
	int direction;
};

/* What slides and hotspots both begin with. */
struct label_state {
	struct value title, caption;
	struct viewpoint view;
};

struct slide_state {
	struct label_state label;
	struct value model, image;
	double seconds;
	int32_t up, transition, pans;
	struct vec3 top, bottom;
	double azimuths[2], elevations[2], zooms[2];
};

struct hotspot_state {
	struct label_state label;
	struct value slide, part;
	struct vec3 position;
};

static bool step(struct call *call)
{
	struct show_state *show = object_edit(call->world, call->self);

	show->direction = call->message->preset;
	show->steps++;
	return true;
}

static void publish_show(struct world *world, struct object *object)
{
	const struct show_state *show = object->state;
	struct show_notes *notes = object_notes(object);

	(void)world;
	if (notes->steps != show->steps)
		*notes = (struct show_notes){ show->steps, show->direction };
}

int script_take_step(struct world *world)
{
	struct show_notes *notes = object_notes(world_class(world, &show_class));
	int direction = notes->direction;

	notes->direction = 0;
	return direction;
}

/* So that a slide's own background replaces the whole of the class's. */
static bool choose_color(struct call *call)
{
	struct slide_state *slide = call->self->state;

	slide->bottom = slide->top;
	value_release(&slide->image);
	return true;
}

static bool choose_gradient(struct call *call)
{
	struct slide_state *slide = call->self->state;

	value_release(&slide->image);
	return !isnan(slide->top.x) || FAIL(call->error, "give background= first, for the top");
}

static bool settle_hotspot(struct call *call)
{
	const struct hotspot_state *hotspot = call->self->state;

	if (!value_target(hotspot->slide))
		return FAIL(call->error, "the hotspot %s needs slide=", call->self->name);
	return !isnan(hotspot->position.x) || value_chars(hotspot->part) ||
	       FAIL(call->error, "the hotspot %s needs position= or part=", call->self->name);
}

#define OF_SHOW(kind, member) MEMBER(kind, struct show_state, member)
#define OF_LABEL(kind, member) MEMBER(kind, struct label_state, member)
#define OF_SLIDE(kind, member) MEMBER(kind, struct slide_state, member)
#define OF_HOTSPOT(kind, member) MEMBER(kind, struct hotspot_state, member)
#define AZIMUTHS .low = -360, .high = 360
#define ELEVATIONS .low = -90, .high = 90

static const struct message show_messages[] = {
	{ "idle_time",
	  "After so many seconds untouched the view goes home; 60 at first, 0 for never.",
	  OF_SHOW(NUMBER, idle_seconds), .high = SHOW_MAX_SECONDS },
	{ "turn_speed", "Degrees a second while nobody is there; 8 at first.",
	  OF_SHOW(NUMBER, turn_speed), AZIMUTHS },
	{ "hint", "The words shown while nobody is there. \"\" gives none.", OF_SHOW(TEXT, hint) },
	{ "buttons", "Whether next and previous are on the screen, as they are at first.",
	  OF_SHOW(FLAG, has_buttons) },
	{ "font", "The family name of an installed font.", OF_SHOW(TEXT, font) },
	{ "accent", "The colour of rules, hotspots and pressed buttons.", OF_SHOW(COLOR, accent) },
	{ "next!", "While a show runs: goes to the next slide.", .run = step, .preset = 1 },
	{ "previous!", "Or to the one before.", .run = step, .preset = -1 },
	{ 0 },
};

static const struct message label_messages[] = {
	{ "title", "Plain text, in any script.", OF_LABEL(TEXT, title) },
	{ "caption", "Likewise. It wraps by itself, and \\n ends a line.",
	  OF_LABEL(TEXT, caption) },
	{ "azimuth", "Of its view: degrees round the y axis, from +z toward +x.",
	  OF_LABEL(NUMBER, view.azimuth), AZIMUTHS },
	{ "elevation", "Degrees above the horizon.", OF_LABEL(NUMBER, view.elevation), ELEVATIONS },
	{ "zoom", "1 frames the whole model.", OF_LABEL(NUMBER, view.zoom), ZOOMS },
	{ 0 },
};

static const char *const transitions[] = {
	[TRANSITION_FADE] = "fade", [TRANSITION_CUT] = "cut", [TRANSITION_SLIDE] = "slide", NULL
};

static const struct message slide_messages[] = {
	{ "model", "A model or a script. Without one, it shows this script's own actors.",
	  OF_SLIDE(PATH, model) },
	{ "up", "The model's axis that points up; as for --up unless set.", OF_SLIDE(CHOICE, up),
	  .choices = up_axis_names },
	{ "time", "Its seconds on show; 30 at first. 0 waits for a visitor.",
	  OF_SLIDE(NUMBER, seconds), .high = SHOW_MAX_SECONDS },
	{ "transition", "How it comes on.", OF_SLIDE(CHOICE, transition), .choices = transitions },
	{ "background", "The colour behind the model.", OF_SLIDE(COLOR, top), .run = choose_color },
	{ "background_bottom", "After `background`: makes that the top of a gradient.",
	  OF_SLIDE(COLOR, bottom), .run = choose_gradient },
	{ "background_image", "A PNG, JPEG or WebP file, cropped to fill the screen.",
	  OF_SLIDE(PATH, image) },
	{ "azimuth_limits", "How far round a visitor may go.", OF_SLIDE(PAIR, azimuths), AZIMUTHS },
	{ "elevation_limits", "How far down and up.", OF_SLIDE(PAIR, elevations), ELEVATIONS },
	{ "zoom_limits", "How far out and in.", OF_SLIDE(PAIR, zooms), ZOOMS },
	{ "pan", "Whether a visitor may push the model aside, as at first.", OF_SLIDE(FLAG, pans) },
	{ 0 },
};

static const struct message hotspot_messages[] = {
	{ "slide", "The slide that it is on.", OF_HOTSPOT(OBJECT, slide), .role = "slide" },
	{ "position", "The point that it marks, in the model as that loads.",
	  OF_HOTSPOT(VECTOR, position), .low = -1e30, .high = 1e30 },
	{ "part",
	  "The part or actor that it moves with. With no position, it marks that one's middle, or "
	  "its origin if it has no shape.",
	  OF_HOTSPOT(TEXT, part) },
	{ 0 },
};

const struct class show_class = {
	.name = "show",
	.help = "What holds for all the slides. It has no instances.",
	.messages = show_messages,
	.state_size = sizeof(struct show_state),
	.initial = &(const struct show_state){ SHOW_IDLE_SECONDS, SHOW_TURN_SPEED, true,
					       .accent = UNSET_VECTOR },
	.is_single = true,
	.is_read_once = true,
	.publish = publish_show,
	.notes_size = sizeof(struct show_notes),
};

const struct class slide_class = {
	.name = "slide",
	.help = "One model of a show, with its words and its home view. Slides play in the order "
		"in which they were made.",
	.messages = slide_messages,
	.shared_messages = label_messages,
	.state_size = sizeof(struct slide_state),
	.is_read_once = true,
	.initial = &(const struct slide_state){ .label.view = UNSET_VECTOR,
						.seconds = SHOW_SLIDE_SECONDS,
						.pans = true,
						.top = UNSET_VECTOR,
						.bottom = UNSET_VECTOR,
						.azimuths = UNSET_PAIR,
						.elevations = UNSET_PAIR,
						.zooms = UNSET_PAIR },
};

const struct class hotspot_class = {
	.name = "hotspot",
	.help = "A mark on a slide's model, hidden when behind it. A tap opens its caption and "
		"flies to its view.",
	.messages = hotspot_messages,
	.shared_messages = label_messages,
	.state_size = sizeof(struct hotspot_state),
	.is_read_once = true,
	.initial = &(const struct hotspot_state){ .label.view = UNSET_VECTOR,
						  .position = UNSET_VECTOR },
	.settle = settle_hotspot,
};

static char *text_of(struct value value)
{
	return value_chars(value) ? alloc_string(value_chars(value)) : NULL;
}

static struct rgba8 color_of(struct vec3 color)
{
	return (struct rgba8){ level_to_byte((float)color.x), level_to_byte((float)color.y),
			       level_to_byte((float)color.z), 255 };
}

static struct backdrop backdrop_of(const struct slide_state *state)
{
	if (value_chars(state->image))
		return (struct backdrop){ BACKDROP_IMAGE, .image = text_of(state->image) };
	if (isnan(state->top.x))
		return (struct backdrop){ 0 };
	return (struct backdrop){ BACKDROP_GRADIENT, color_of(state->top), color_of(state->bottom),
				  NULL };
}

static struct slide slide_from(const struct slide_state *state, const char *path)
{
	return (struct slide){
		.model = alloc_string(value_chars(state->model) ? value_chars(state->model) : path),
		.is_own_scene = !value_chars(state->model),
		.up = (enum up_axis)state->up,
		.title = text_of(state->label.title),
		.caption = text_of(state->label.caption),
		.seconds = state->seconds,
		.transition = (enum transition)state->transition,
		.backdrop = backdrop_of(state),
		.home = state->label.view,
		.limits = { { state->azimuths[0], state->azimuths[1] },
			    { state->elevations[0], state->elevations[1] },
			    { state->zooms[0], state->zooms[1] },
			    state->pans },
	};
}

/* `places` gives each slide's index by the address of its object. */
static bool add_hotspots(const struct world *world, const struct map *places,
			 struct programme *programme, struct error *error)
{
	FOR_EACH_INSTANCE (object, world, &hotspot_class) {
		const struct hotspot_state *state = object->state;
		const struct object *owner = object->deleted ? NULL : value_target(state->slide);

		if (!owner)
			continue;

		struct slide *slide =
			&programme->slides.items[map_get_index(places, (uintptr_t)owner)];

		if (slide->hotspots.count == SLIDE_MAX_HOTSPOTS)
			return FAIL(error, "the slide %s has more than %d hotspots", owner->name,
				    SLIDE_MAX_HOTSPOTS);
		ARRAY_PUSH(&slide->hotspots,
			   (struct hotspot){ text_of(state->label.title),
					     text_of(state->label.caption), text_of(state->part),
					     state->position, state->label.view });
	}
	return true;
}

static void read_settings(const struct show_state *state, struct programme *programme)
{
	programme->idle_seconds = state->idle_seconds;
	programme->turn_speed = state->turn_speed;
	programme->has_buttons = state->has_buttons;
	programme->font = text_of(state->font);
	if (!isnan(state->accent.x))
		programme->accent = color_of(state->accent);
	if (value_chars(state->hint)) {
		free(programme->hint);
		programme->hint = text_of(state->hint);
	}
}

static bool has_instances(const struct world *world, const struct class *class)
{
	FOR_EACH_INSTANCE (object, world, class) {
		if (!object->deleted)
			return true;
	}
	return false;
}

bool script_has_show(const struct world *world)
{
	return has_instances(world, &slide_class) ||
	       (!has_instances(world, &actor_class) &&
		(object_was_edited(world_class(world, &show_class)) ||
		 object_was_edited(world_class(world, &slide_class))));
}

void script_apply_slide_defaults(const struct world *world, struct slide *slide)
{
	struct slide_state state =
		*(const struct slide_state *)world_class(world, &slide_class)->state;
	struct slide own = *slide;

	state.model = state.label.title = state.label.caption = (struct value){ 0 };
	*slide = slide_from(&state, own.model);
	slide->is_own_scene = false;
	slide->title = own.title;
	slide->caption = own.caption;
	own.title = own.caption = NULL;
	slide_finish(&own);
}

bool script_read_show(const struct world *world, const char *path, struct programme *programme,
		      struct error *error)
{
	struct map places = { 0 };

	read_settings(world_class(world, &show_class)->state, programme);
	FOR_EACH_INSTANCE (object, world, &slide_class) {
		if (object->deleted)
			continue;
		map_put_index(&places, (uintptr_t)object, programme->slides.count);
		ARRAY_PUSH(&programme->slides, slide_from(object->state, path));
	}

	bool added = add_hotspots(world, &places, programme, error);

	if (!added)
		error_prefix(error, "%s: ", path);
	map_finish(&places, NULL);
	return added;
}
