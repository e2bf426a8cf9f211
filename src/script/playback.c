#include "script/playback.h"

#define FRAME_STEPS 200000

double stopwatch_lap(struct stopwatch *stopwatch, uint64_t time_us)
{
	uint64_t last_us = stopwatch->frame_us;

	stopwatch->frame_us = time_us;
	return last_us && time_us > last_us ? (double)(time_us - last_us) / 1e6 : 0;
}

static struct object *next_playing(const struct object *object)
{
	struct object *next = object->class->is_playing ? object->next : NULL;

	while (next && (next->deleted || !next->class->is_playing(next)))
		next = next->next;
	return next;
}

bool playback_wants_frames(const struct world *world)
{
	ARRAY_FOR_EACH (family, &world->families) {
		if (next_playing(family->class))
			return true;
	}
	return false;
}

static void advance(struct world *world, struct object *object, uint64_t time_us)
{
	struct error error;
	struct call call = { world, object, .error = &error };

	world->run.depth = 0;
	world->run.failed_in_action = false;
	if (object->class->advance(&call, time_us) && transaction_settle(world, &error)) {
		transaction_commit(world);
		return;
	}
	transaction_undo(world);
	if (object->class->stop)
		object->class->stop(object);
	error_prefix(&error, "the %s \"%s\" has stopped: ", object->class->name, object->name);
	error_report(&error);
}

void playback_advance(struct world *world, uint64_t time_us)
{
	struct run *run = &world->run;

	*run = (struct run){ SPEAKER_ANIMATION, .step_limit = MIN(FRAME_STEPS, world->max_steps) };
	ARRAY_FOR_EACH (family, &world->families) {
		/* Once one has used up the steps, the rest are not to blame. They catch up later.
		 */
		for (struct object *object = next_playing(family->class);
		     object && run->steps <= run->step_limit; object = next_playing(object))
			advance(world, object, time_us);
	}
}
