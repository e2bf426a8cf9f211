#include "animation/animation.h"
#include "script/classes.h"
#include "script/geometry.h"
#include "script/playback.h"

/* As heavy as anything, but it counts little against a script's steps. */
#define MODEL_WEIGHT 10000

struct reader {
	struct value file, clip_name;
	double reading; /* Differs each time that the file is named, so that it is read again. */
	double clip_time, clip_speed;
	int32_t up, clip, playing, loops;
	bool is_clip_given; /* By the host, which has made room for it. */
	struct stopwatch stopwatch;
};

/* Something must execute every part, for a handle to go between them. */
static int64_t add_top(struct store *store, int64_t root, enum up_axis up, bool is_physical)
{
	struct structure *top = store_add(store);

	structure_append(top,
			 &(struct element){ ELEMENT_LOCAL_TRANSFORM,
					    .transform = { up_axis_turn(up), COMPOSE_REPLACE } });
	if (is_physical)
		structure_append(top, &(struct element){ ELEMENT_SHADING, .integer = SHADING_PBR });
	structure_append(top, &(struct element){ ELEMENT_EXECUTE, .structure = root });
	return structure_id(top);
}

static bool read_model(const struct recipe *recipe, struct geometry *geometry, struct error *error)
{
	enum up_axis up = (enum up_axis)recipe->numbers[3];
	struct model model;

	if (!import_file(value_chars(recipe->values[0]), &recipe->import, &model, error))
		return false;
	geometry->model = model;
	geometry->model.root = add_top(model.store, model.root, up != UP_UNSAID ? up : model.up,
				       model.wants_pbr && recipe->numbers[2] == 0);
	return geometry_survey(geometry, model.store, error);
}

void reader_adopt(struct world *world, struct object *reader, const struct model *model,
		  struct playback playback)
{
	struct reader *state = object_edit(world, reader);
	struct error unused; /* Whoever measures the world meets it again. */

	/* The host stands the whole world up, so later models too keep their files' axes. */
	state->up = ((struct reader *)object_edit(world, reader->family->class))->up = UP_Y;
	reader->geometry = geometry_create();
	reader->geometry->model = *model;
	reader->geometry->model.store = NULL;
	reader->geometry->model.root = add_top(world->store, model->root, UP_Y, false);
	geometry_survey(reader->geometry, world->store, &unused);
	if (playback.clip == CLIP_NONE)
		return;
	state->clip = playback.clip;
	state->clip_time = playback.seconds;
	state->playing = playback.plays;
	state->is_clip_given = true;
}

static const struct animation *animation_of(const struct object *reader)
{
	return reader->geometry ? reader->geometry->model.animation : NULL;
}

static bool choose_clip(struct call *call)
{
	struct reader *reader = call->self->state;
	const char *name = value_chars(reader->clip_name);

	if (reader->is_clip_given)
		return true;
	reader->clip = CLIP_NONE;
	if (!call->self->geometry || (!name && !reader->playing && reader->clip_time == 0))
		return true;
	if (animation_clip_count(animation_of(call->self)) == 0)
		return FAIL(call->error, "the model of \"%s\" has no clips", call->self->name);
	reader->clip = 0;
	return !name ||
	       model_find_clip(&call->self->geometry->model, name, &reader->clip, call->error);
}

static bool settle(struct call *call)
{
	const struct reader *reader = call->self->state;
	/* Each reader has a model of its own, since parts are edited. */
	uint64_t identity = hash_bytes(call->self->name, strlen(call->self->name));
	struct recipe recipe = { read_model,
				 MODEL_WEIGHT,
				 { reader->reading, (double)(identity >> 11),
				   call->world->keeps_shading, reader->up },
				 { reader->file },
				 call->world->import };

	return (!value_chars(reader->file) || geometry_provide(call, &recipe)) && choose_clip(call);
}

static void publish(struct world *world, struct object *object)
{
	const struct reader *reader = object->state;

	if (object->deleted || !object->geometry)
		return;
	geometry_place(world, object->geometry);
	model_pose(&object->geometry->model, world->store, reader->clip, reader->clip_time);
	world->setting.has_moved |= reader->clip != CLIP_NONE && !reader->is_clip_given;
}

static bool is_playing(const struct object *object)
{
	const struct reader *reader = object->state;

	return reader->playing && reader->clip != CLIP_NONE && reader->clip_speed > 0;
}

/* It cannot fail, so nothing is saved for undoing. */
static bool advance(struct call *call, uint64_t time_us)
{
	struct reader *reader = call->self->state;
	double duration = animation_clip_duration(animation_of(call->self), reader->clip);

	object_republish(call->world, call->self);
	reader->clip_time += stopwatch_lap(&reader->stopwatch, time_us) * reader->clip_speed;
	if (reader->clip_time >= duration) {
		reader->playing = reader->loops && duration > 0;
		reader->clip_time = reader->playing ? fmod(reader->clip_time, duration) : duration;
	}
	return true;
}

static bool name_file(struct call *call)
{
	struct reader *reader = call->self->state;

	reader->reading++;
	reader->is_clip_given = false;
	if (!value_chars(reader->file)) {
		geometry_unref(call->self->geometry);
		call->self->geometry = NULL;
	}
	return true;
}

static bool rewind_clip(struct call *call)
{
	struct reader *reader = call->self->state;

	reader->clip_time = 0;
	reader->is_clip_given = false;
	return true;
}

static bool play(struct call *call)
{
	struct reader *reader = object_edit(call->world, call->self);

	if (!reader->playing)
		reader->stopwatch = (struct stopwatch){ 0 };
	reader->playing = true;
	return true;
}

static bool follow_speed(struct call *call)
{
	struct reader *reader = call->self->state;

	if (reader->clip_speed == 0)
		reader->stopwatch = (struct stopwatch){ 0 };
	return true;
}

static bool list_parts(struct call *call)
{
	if (!object_settle(call->world, call->self, call->error))
		return false;

	const struct geometry *geometry = call->self->geometry;

	call->answer.type = VALUE_LIST;
	for (size_t i = 0; geometry && i < geometry->parts.count; i++) {
		if (geometry->parts.items[i].namesake == SIZE_MAX)
			list_append(&call->answer, value_string(geometry->parts.items[i].name));
	}
	return run_charge(call->world, call->answer.count / 8, call->error);
}

static bool list_clips(struct call *call)
{
	if (!object_settle(call->world, call->self, call->error))
		return false;
	call->answer.type = VALUE_LIST;
	for (int i = 0; i < animation_clip_count(animation_of(call->self)); i++)
		list_append(&call->answer,
			    value_string(animation_clip_name(animation_of(call->self), i)));
	return run_charge(call->world, call->answer.count / 8, call->error);
}

const char *const up_axis_names[] = {
	[UP_UNSAID] = "",
	[UP_X] = "x",
	[UP_Y] = "y",
	[UP_Z] = "z",
	[UP_MINUS_X] = "minus_x",
	[UP_MINUS_Y] = "minus_y",
	[UP_MINUS_Z] = "minus_z",
	NULL,
};

#define OF(kind, member) MEMBER(kind, struct reader, member)

static const struct message messages[] = {
	{ "file", "Reads the model, from beside the script unless the path is absolute.",
	  OF(PATH, file), .run = name_file },
	{ "up", "The file's axis that points up; its format's usual one unless set.",
	  OF(CHOICE, up), .choices = up_axis_names },
	{ "parts?", "The names of its parts.", .run = list_parts },
	{ "clips?", "The names of its animation clips.", .run = list_clips },
	{ "clip", "The clip to play, by name or number; the first unless set.", OF(TEXT, clip_name),
	  .run = rewind_clip },
	{ "clip_time", "Poses the model so many seconds into the clip.", OF(NUMBER, clip_time),
	  .high = 1e9 },
	{ "clip_speed", "1 is the clip's own.", OF(NUMBER, clip_speed), .high = 1000,
	  .run = follow_speed },
	{ "repeat", "Whether the clip starts again at its end, as it does at first.",
	  OF(FLAG, loops) },
	{ "play!", "Plays the clip from `clip_time`.", .run = play },
	{ "pause!", "Stops it there.", OF(NOTHING, playing), .preset = false },
	{ 0 },
};

const struct class reader_class = {
	.name = "reader",
	.help = "A modeller that reads any model file that vitrine can show, but for archives.",
	.role = MODELLER,
	.messages = messages,
	.shared_messages = modeller_messages,
	.state_size = sizeof(struct reader),
	.initial = &(const struct reader){ .clip_speed = 1, .clip = CLIP_NONE, .loops = true },
	.settle = settle,
	.publish = publish,
	.is_playing = is_playing,
	.advance = advance,
};
