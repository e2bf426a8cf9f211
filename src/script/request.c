#include "script/request.h"

#include "script/interpreter.h"

/* Beyond one for each byte of the text. Other clients wait meanwhile, for a few milliseconds. */
#define SOCKET_STEPS 50000

void write_failure(struct writing *answer, const struct error *error)
{
	write_format(answer, "error ");
	write_in_line(answer, error->message);
	if (*error->remedy)
		write_format(answer, "; ");
	write_in_line(answer, error->remedy);
}

void request_empty(struct request *request)
{
	ARRAY_FOR_EACH (order, &request->orders)
		order_finish(order);
	ARRAY_FINISH(&request->orders);
	free(request->screenshot);
	*request = (struct request){ .wants_taps = request->wants_taps,
				     .has_changed_scene = request->has_changed_scene };
}

static bool run_request(struct world *world, struct span text, struct value *result,
			struct error *error)
{
	struct scanner scanner = { text.start, text.start, text.start + text.length };
	const struct request *request = world->run.request;

	if (!interpret_next(world, &scanner, result, error) || !transaction_settle(world, error))
		return false;
	/* It could fail after they had been shown. */
	return !request->screenshot || world->saved.count == 0 ||
	       FAIL(error, "a screenshot cannot share a statement or group with changes");
}

static bool write_success(struct writing *answer, struct value result, struct error *error)
{
	size_t start = answer->count;

	ARRAY_APPEND(answer, "ok ", result.type == VALUE_NONE ? 2U : 3U);
	if (result.type != VALUE_NONE)
		write_value(answer, result);
	if (answer->count <= WRITING_MAX)
		return true;
	answer->count = start;
	return FAIL(error, "the answer is longer than %zu MiB, which is the limit",
		    WRITING_MAX >> 20);
}

/* A question may make an object for a part, and a step through the show leaves nothing to lose. */
static bool changes_scene(const struct world *world)
{
	ARRAY_FOR_EACH (saved, &world->saved) {
		if (!saved->object->class->is_read_once)
			return world->run.has_commanded;
	}
	return false;
}

bool world_was_changed(const struct world *world)
{
	return world->was_changed;
}

void world_serve(struct world *world, struct request *request, struct span text,
		 struct text_place place, struct writing *answer)
{
	struct value result = { 0 };
	struct error error;
	bool wanted_taps = request->wants_taps;

	request->chore = CHORE_NONE;
	world->run =
		(struct run){ SPEAKER_SOCKET, request,
			      .step_limit = MIN(SOCKET_STEPS, world->max_steps) + text.length };
	if (run_request(world, text, &result, &error) &&
	    (request->chore != CHORE_NONE || write_success(answer, result, &error))) {
		if (changes_scene(world))
			world->was_changed = request->has_changed_scene = true;
		transaction_commit(world);
	} else {
		transaction_undo(world);
		request->wants_taps = wanted_taps;
		if (request->chore != CHORE_FILL_ORDER) {
			request->chore = CHORE_NONE;
			place_blame(&error, "", place, text.start, world->run.offset);
			write_failure(answer, &error);
		}
	}
	value_release(&result);
	if (request->chore == CHORE_NONE)
		request_empty(request);
}
