#include "script/classes.h"

struct lens {
	struct vec3 position, focal_point;
	double azimuth, elevation, zoom, view_angle, flight_seconds;
	struct vec3 view_up;
	int32_t orthographic;
	uint32_t framings;
	struct value range;
	struct value current; /* Only the class's counts. */
};

struct lens_notes {
	uint32_t framings;
};

enum {
	GIVES_PROJECTION = 1
};

/* The camera in use is the last that was turned on, or the first that was made, or the class. */
static struct object *current_camera(const struct world *world)
{
	struct object *class = world_class(world, &camera_class);
	struct object *camera = value_target(((struct lens *)class->state)->current);

	for (struct object *next = class->next; next && !camera; next = next->next)
		camera = next->deleted ? NULL : next;
	return camera ? camera : class;
}

static struct vec3 focus_of(const struct lens *lens)
{
	return isnan(lens->focal_point.x) ? (struct vec3){ 0, 0, 0 } : lens->focal_point;
}

/* NAN unless it has a position. */
static double distance_of(const struct lens *lens)
{
	return vec3_length(vec3_sub(lens->position, focus_of(lens)));
}

static bool follow_position(struct call *call)
{
	struct lens *lens = call->self->state;
	struct vec3 out = vec3_sub(lens->position, focus_of(lens));

	if (vec3_length(out) > 0) {
		lens->azimuth = atan2(out.x, out.z) / radians(1);
		lens->elevation = atan2(out.y, hypot(out.x, out.z)) / radians(1);
	}
	return true;
}

static bool follow_angles(struct call *call)
{
	struct lens *lens = call->self->state;

	lens->azimuth = isnan(lens->azimuth) ? 0 : lens->azimuth;
	lens->elevation = isnan(lens->elevation) ? 0 : CLAMP(lens->elevation, -90, 90);

	double around = radians(lens->azimuth), up = radians(lens->elevation);
	struct vec3 out = { sin(around) * cos(up), sin(up), cos(around) * cos(up) };

	lens->position = vec3_add(focus_of(lens), vec3_scale(out, distance_of(lens)));
	return true;
}

static bool orbit(struct call *call)
{
	double *angle =
		(double *)((char *)object_edit(call->world, call->self) + call->message->offset);

	*angle = (isnan(*angle) ? 0 : *angle) + call->argument.number;
	return follow_angles(call);
}

static bool magnify(struct call *call)
{
	struct lens *lens = object_edit(call->world, call->self);
	double zoom = (isnan(lens->zoom) ? 1 : lens->zoom) * call->argument.number;

	lens->zoom = CLAMP(zoom, call->message->low, call->message->high);
	return true;
}

static bool frame_again(struct call *call)
{
	struct lens *lens = object_edit(call->world, call->self);

	lens->position = lens->focal_point = (struct vec3){ NAN, NAN, NAN };
	lens->zoom = NAN;
	lens->framings++;
	return true;
}

static bool check_range(struct call *call)
{
	struct value range = ((struct lens *)call->self->state)->range;
	const struct value *ends = list_items(range);

	return range.count == 0 ||
	       (range.count == 6 && ends[0].number <= ends[1].number &&
		ends[2].number <= ends[3].number && ends[4].number <= ends[5].number) ||
	       FAIL(call->error, "range takes (xmin, xmax, ymin, ymax, zmin, zmax)");
}

void camera_choose(struct world *world, struct object *camera)
{
	struct lens *class = object_edit(world, world_class(world, &camera_class));

	object_edit(world, camera);
	value_assign(&class->current, value_object(camera));
}

static bool turn_on(struct call *call)
{
	camera_choose(call->world, call->self);
	return true;
}

static struct box box_of(struct value range)
{
	const struct value *ends = list_items(range);

	return ends ? (struct box){ { ends[0].number, ends[2].number, ends[4].number },
				    { ends[1].number, ends[3].number, ends[5].number } }
		    : box_empty();
}

static void publish_camera(struct world *world, struct object *object)
{
	const struct lens *lens = object->state;
	struct lens_notes *notes = object_notes(object);
	double distance = distance_of(lens);

	if (object != current_camera(world))
		return;
	world->setting.camera = (struct world_camera){
		.azimuth = lens->azimuth,
		.elevation = lens->elevation,
		.zoom = lens->zoom,
		.focal_point = isnan(distance) ? lens->focal_point : focus_of(lens),
		.distance = distance > 0 ? distance : NAN,
		.view_angle = lens->view_angle,
		.view_up = lens->view_up,
		.orthographic = object->given & GIVES_PROJECTION ? lens->orthographic : -1,
		.range = box_of(lens->range),
		.flight_seconds = world->run.speaker == SPEAKER_SOCKET ? lens->flight_seconds : 0,
	};
	world->setting.camera_serial++;
	world->setting.framing_serial += notes->framings != lens->framings;
	notes->framings = lens->framings;
}

#define OF_LENS(kind, member) MEMBER(kind, struct lens, member)

static const struct message camera_messages[] = {
	{ "position", "Where the eye is.", OF_LENS(VECTOR, position), .run = follow_position },
	{ "focal_point", "The point in the middle of the screen.", OF_LENS(VECTOR, focal_point),
	  .run = follow_position },
	{ "view_angle",
	  "With a position or a focal point, the degrees seen from bottom to top; 30 at first.",
	  OF_LENS(NUMBER, view_angle), .low = 0.1, .high = 170 },
	{ "view_up", "Likewise, which way is up in the picture; +y at first.",
	  OF_LENS(VECTOR, view_up) },
	{ "azimuth", "Degrees round the y axis, from +z toward +x.", OF_LENS(NUMBER, azimuth),
	  .run = follow_angles },
	{ "elevation", "Degrees above the horizon.", OF_LENS(NUMBER, elevation), .low = -90,
	  .high = 90, .run = follow_angles },
	{ "zoom", "1 frames the scene.", OF_LENS(NUMBER, zoom), ZOOMS },
	{ "azimuth:", "Goes so many degrees further round.", OF_LENS(NUMBER, azimuth),
	  .run = orbit },
	{ "elevation:", "Goes so many degrees further up.", OF_LENS(NUMBER, elevation),
	  .run = orbit },
	{ "zoom:", "Multiplies the zoom.", KIND_NUMBER, ZOOMS, .run = magnify },
	{ "orthographic", "Whether it has no perspective.", OF_LENS(FLAG, orthographic),
	  .gives = GIVES_PROJECTION },
	{ "range",
	  "The box to frame, in place of the scene's: (xmin, xmax, ymin, ymax, zmin, zmax).",
	  OF_LENS(NUMBERS, range), .run = check_range },
	{ "default!", "Frames the range, or the scene as it now is, from the same direction.",
	  .run = frame_again },
	{ "flight_time", "The seconds that a change over the socket takes; 0.6 at first.",
	  OF_LENS(NUMBER, flight_seconds), .high = 60 },
	{ "on!", "Makes it the camera in use, and goes to its view.", .run = turn_on },
	{ "current", "", OF_LENS(OBJECT, current), .hidden = true },
	{ 0 },
};

const struct class camera_class = {
	.name = "camera",
	.help = "A view, from which people can still turn the scene. The first is in use until "
		"another is turned on. While there is none, the class acts as one.",
	.messages = camera_messages,
	.state_size = sizeof(struct lens),
	.initial = &(const struct lens){ { NAN, NAN, NAN },
					 { NAN, NAN, NAN },
					 NAN,
					 NAN,
					 NAN,
					 .view_angle = 30,
					 .view_up.y = 1,
					 .flight_seconds = 0.6 },
	.publish = publish_camera,
	.notes_size = sizeof(struct lens_notes),
};
