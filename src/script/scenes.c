/* Cues, and the scenes that play them. */
#include "script/classes.h"
#include "script/interpreter.h"
#include "script/playback.h"

#define MAX_SECONDS 1e9
/* Earlier than any cue. */
#define BEFORE_START (-1)

struct cue {
	double start, end, duration, time, fraction;
	double ticked; /* The time of the last `tick!`. */
	struct value start_actions, tick_actions, end_actions;
};

struct play {
	struct value cues;
	double time, speed;
	double played; /* The time that the cues have reached. */
	int32_t playing, repeats;
	struct stopwatch stopwatch;
};

static bool play_cue(struct world *world, struct object *object, double from, double to,
		     struct error *error)
{
	struct cue *cue = object->state;

	if (to < cue->start || from >= cue->end)
		return true;
	object_edit(world, object);
	cue->time = MIN(to, cue->end);
	cue->fraction = cue->duration > 0 ? (cue->time - cue->start) / cue->duration : 1;
	return (from >= cue->start || interpret_actions(world, cue->start_actions, error)) &&
	       interpret_actions(world, cue->tick_actions, error) &&
	       (to < cue->end || interpret_actions(world, cue->end_actions, error));
}

static bool follow_ends(struct call *call)
{
	struct cue *cue = call->self->state;

	if (call->message->offset == offsetof(struct cue, end))
		cue->start = MIN(cue->start, cue->end);
	cue->end = MAX(cue->start, cue->end);
	cue->duration = cue->end - cue->start;
	return true;
}

static bool follow_duration(struct call *call)
{
	struct cue *cue = call->self->state;

	cue->end = cue->start + cue->duration;
	return true;
}

static bool tick(struct call *call)
{
	struct cue *cue = object_edit(call->world, call->self);
	double from = cue->ticked <= cue->time ? cue->ticked : BEFORE_START;

	cue->ticked = cue->time;
	return play_cue(call->world, call->self, from, cue->time, call->error);
}

static bool give_fraction(struct call *call)
{
	call->answer = value_number(((struct cue *)call->self->state)->fraction);
	return true;
}

#define OF_CUE(kind, member) MEMBER(kind, struct cue, member)
#define SECONDS(member) OF_CUE(NUMBER, member), .high = MAX_SECONDS

static const struct message cue_messages[] = {
	{ "start", "In seconds from the scene's start. The duration follows.", SECONDS(start),
	  .run = follow_ends },
	{ "end", "Likewise.", SECONDS(end), .run = follow_ends },
	{ "duration", "Moves the end.", SECONDS(duration), .run = follow_duration },
	{ "start_actions", "Statements to run once, at the start.", OF_CUE(TEXTS, start_actions) },
	{ "tick_actions", "Those for each frame, the first and last too.",
	  OF_CUE(TEXTS, tick_actions) },
	{ "end_actions", "Those to run once, at the end.", OF_CUE(TEXTS, end_actions) },
	{ "time", "The time that it has reached.", SECONDS(time) },
	{ "fraction?", "That time, from 0 at the start to 1 at the end.", .run = give_fraction },
	{ "tick!", "Runs the actions that are due at `time`, with no scene.", .run = tick },
	{ 0 },
};

const struct class cue_class = {
	.name = "cue",
	.help = "Statements that a scene runs over a stretch of time.",
	.messages = cue_messages,
	.state_size = sizeof(struct cue),
	.initial = &(const struct cue){ .ticked = BEFORE_START },
};

static bool find_end(struct world *world, const struct play *play, double *end, struct error *error)
{
	*end = 0;
	LIST_FOR_EACH (item, play->cues) {
		struct object *cue = value_target(*item);

		if (cue && !object_settle(world, cue, error))
			return false;
		if (cue)
			*end = fmax(*end, cue->class == &cue_class ? ((struct cue *)cue->state)->end
								   : keyframe_end(cue));
	}
	return run_charge(world, play->cues.count / 4, error);
}

static bool play_to(struct world *world, struct play *play, double time, struct error *error)
{
	/* Their actions may change the list. */
	struct value cues = value_share(play->cues);
	double from = play->played <= time ? play->played : BEFORE_START;
	bool running = true;

	play->time = play->played = time;
	LIST_FOR_EACH (item, cues) {
		struct object *cue = value_target(*item);

		running = running && run_charge(world, 1, error) &&
			  (!cue || (object_settle(world, cue, error) &&
				    (cue->class == &cue_class ? play_cue : keyframe_play)(
					    world, cue, from, time, error)));
	}
	value_release(&cues);
	return running;
}

static bool advance(struct call *call, uint64_t time_us)
{
	struct world *world = call->world;
	struct error *error = call->error;
	struct play *play = object_edit(world, call->self);
	double end = 0, time = play->time + stopwatch_lap(&play->stopwatch, time_us) * play->speed;

	if (!find_end(world, play, &end, error))
		return false;
	if (time < end)
		return play_to(world, play, time, error);

	bool repeats = play->repeats && end > 0;

	/* Before the last actions, which may start it again. */
	play->playing = repeats;
	if (!play_to(world, play, end, error))
		return false;
	if (!repeats || !play->playing)
		return true;
	play->played = BEFORE_START;
	return play_to(world, play, fmod(time, end), error);
}

static bool is_playing(const struct object *scene)
{
	const struct play *play = scene->state;

	return play->playing && play->speed > 0;
}

static void stop(struct object *scene)
{
	((struct play *)scene->state)->playing = false;
}

/* A driver may say so in every frame, and that must not hold the clock. */
static bool resume(struct call *call)
{
	struct play *play = object_edit(call->world, call->self);

	if (!play->playing)
		play->stopwatch = (struct stopwatch){ 0 };
	play->playing = true;
	return true;
}

static bool follow_speed(struct call *call)
{
	struct play *play = call->self->state;

	if (play->speed == 0)
		play->stopwatch = (struct stopwatch){ 0 };
	return true;
}

static bool seek(struct call *call)
{
	struct play *play = call->self->state;

	return play_to(call->world, play, play->time, call->error);
}

static bool start(struct call *call)
{
	struct play *play = object_edit(call->world, call->self);

	play->time = 0;
	play->played = BEFORE_START;
	play->playing = true;
	play->stopwatch = (struct stopwatch){ 0 };
	return seek(call);
}

static bool give_playing(struct call *call)
{
	call->answer = value_number(((struct play *)call->self->state)->playing);
	return true;
}

static bool give_duration(struct call *call)
{
	call->answer = value_number(0);
	return find_end(call->world, call->self->state, &call->answer.number, call->error);
}

#define OF_SCENE(kind, member) MEMBER(kind, struct play, member)

static const struct message scene_messages[] = {
	{ "cues", "Cues and keyframes, played in this order.", OF_SCENE(OBJECTS, cues),
	  .role = "cue" },
	{ "start!", "Plays from the beginning.", .run = start },
	{ "stop!", "Stops where it is.", OF_SCENE(NOTHING, playing), .preset = false },
	{ "continue!", "Plays on from there.", .run = resume },
	{ "time", "Goes to so many seconds from the start.", OF_SCENE(NUMBER, time),
	  .high = MAX_SECONDS, .run = seek },
	{ "speed", "1 is real time.", OF_SCENE(NUMBER, speed), .high = 1000, .run = follow_speed },
	{ "repeat", "Whether it starts again at its end.", OF_SCENE(FLAG, repeats) },
	{ "duration?", "When its last cue ends.", .run = give_duration },
	{ "playing?", "1 or 0.", .run = give_playing },
	{ 0 },
};

const struct class scene_class = {
	.name = "scene",
	.help = "An animation: cues against a clock. Several can play at once.",
	.messages = scene_messages,
	.state_size = sizeof(struct play),
	.initial = &(const struct play){ .speed = 1, .played = BEFORE_START },
	.is_playing = is_playing,
	.advance = advance,
	.stop = stop,
};
