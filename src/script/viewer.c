/* What only a client of the socket can ask for. */
#include "script/classes.h"
#include "script/request.h"

static struct request *request_of(struct call *call)
{
	struct request *request = call->world->run.request;

	if (!request)
		error_set(call->error, "only a client of the socket can send %s",
			  call->message->name);
	return request;
}

static bool leave_chore(struct call *call, enum chore chore)
{
	struct request *request = request_of(call);

	if (!request)
		return false;
	if (request->chore != CHORE_NONE && request->chore != CHORE_DRAW)
		return FAIL(call->error, "a statement or group gives one status or screenshot");
	request->chore = chore;
	return true;
}

static bool ask_status(struct call *call)
{
	return leave_chore(call, CHORE_STATUS);
}

static bool ask_screenshot(struct call *call)
{
	const char *name = value_chars(call->argument), *extension = strrchr(name, '.');

	if (!leave_chore(call, CHORE_SCREENSHOT))
		return false;
	if (!extension || strcasecmp(extension, ".png") != 0)
		return FAIL(call->error, "a screenshot's name must end in .png");
	free(call->world->run.request->screenshot);
	call->world->run.request->screenshot = alloc_string(name);
	return true;
}

static bool subscribe(struct call *call)
{
	struct request *request = request_of(call);

	if (request)
		request->wants_taps = call->message->preset;
	return request != NULL;
}

static const struct message messages[] = {
	{ "status?", "A JSON object: the scene, the mode and recent frame times.",
	  .run = ask_status },
	{ "screenshot:", "Writes a new PNG file, and answers with its path.", KIND_TEXT,
	  .run = ask_screenshot },
	{ "taps_on!", "Sends this client a line for each tap on an actor.", .run = subscribe,
	  .preset = true },
	{ "taps_off!", "Stops that.", .run = subscribe },
	{ 0 },
};

const struct class viewer_class = {
	.name = "viewer",
	.help = "The running program, for clients of the socket. It has no instances.",
	.messages = messages,
	.is_single = true,
};
