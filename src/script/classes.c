#include "script/classes.h"

#include "base/log.h"
#include "script/dispatch.h"
#include "script/reference.h"

/* So that a loop cannot fill the log. */
#define PRINT_STEPS 1000

#define ADDRESS_OF_CLASS(name) &name##_class,
const struct class *const script_classes[] = { FOR_EACH_CLASS(ADDRESS_OF_CLASS) NULL };

static bool make_instance(struct call *call)
{
	const struct class *class = call->self->class;

	if (!call->self->is_class)
		return FAIL(call->error, "new: goes to a class, such as %s", class->name);
	if (class->is_single)
		return FAIL(call->error, "%s has no instances; send it messages itself",
			    class->name);
	call->self = object_create(
		call->world, class,
		(struct span){ value_chars(call->argument), call->argument.count }, call->error);
	return call->self && run_charge(call->world, 4, call->error);
}

static bool delete_instance(struct call *call)
{
	if (call->self->is_class)
		return FAIL(call->error, "a class cannot be deleted");
	object_delete(call->world, call->self);
	return true;
}

static bool list_instances(struct call *call)
{
	call->answer = instances_of(call->self->family->class);
	return run_charge(call->world, call->answer.count / 8, call->error);
}

static bool give_name(struct call *call)
{
	call->answer = value_string(call->self->name);
	return true;
}

static bool give_class(struct call *call)
{
	call->answer = value_string(call->self->class->name);
	return true;
}

static bool give_help(struct call *call)
{
	struct writing out = { 0 };

	write_help(&out, call->self->class);
	call->answer = value_text(out.items, out.count);
	ARRAY_FINISH(&out);
	return run_charge(call->world, PRINT_STEPS, call->error);
}

static bool print(struct call *call)
{
	struct writing out = { 0 };

	call->answer = value_share(call->argument);
	if (call->world->run.speaker == SPEAKER_SOCKET)
		return true;
	write_value(&out, call->argument);
	log_message("%.*s", (int)MIN(out.count, 4096), out.items);
	call->world->run.steps += out.count / 8;
	ARRAY_FINISH(&out);
	return run_charge(call->world, PRINT_STEPS, call->error);
}

const struct message common_messages[] = {
	{ "new:", "To a class: makes an instance, which takes the rest of the statement.",
	  KIND_TEXT, .run = make_instance },
	{ "delete!", "Deletes an instance. Whatever used it goes on without it.",
	  .run = delete_instance },
	{ "instances?", "The instances of the class.", .run = list_instances },
	{ "name?", "The object's name.", .run = give_name },
	{ "class?", "The name of its class.", .run = give_class },
	{ "help?", "Describes the class and its messages.", .run = give_help },
	{ "print:", "Answers with the value. In a file, writes it to the log.", KIND_ANY,
	  .run = print },
	{ 0 },
};
