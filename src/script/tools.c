/* Arithmetic and repetition, which are done by objects. */
#include "script/classes.h"
#include "script/interpreter.h"

struct scalar {
	double number;
};

static bool calculate(struct call *call)
{
	double *number = &((struct scalar *)object_edit(call->world, call->self))->number;
	double operand = call->argument.number;
	char sign = *call->message->name;

	if (sign == '/' && operand == 0)
		return FAIL(call->error, "this divides by zero");
	if (sign == '*' || sign == '/')
		*number = sign == '*' ? *number * operand : *number / operand;
	else
		*number = (sign == '=' ? 0 : *number) + (sign == '-' ? -operand : operand);
	return fabs(*number) <= NUMBER_MAX ||
	       FAIL(call->error, "the result is beyond %g, which is the limit", NUMBER_MAX);
}

static bool give_number(struct call *call)
{
	call->answer = value_number(((struct scalar *)call->self->state)->number);
	return true;
}

static const struct message scalar_messages[] = {
	{ "=", "Sets it.", KIND_NUMBER, .run = calculate },
	{ "+", "Adds.", KIND_NUMBER, .run = calculate },
	{ "-", "Subtracts.", KIND_NUMBER, .run = calculate },
	{ "*", "Multiplies.", KIND_NUMBER, .run = calculate },
	{ "/", "Divides.", KIND_NUMBER, .run = calculate },
	{ "?", "Its value.", .run = give_number },
	{ 0 },
};

const struct class scalar_class = {
	.name = "scalar",
	.help = "A number. Its messages run from left to right, so `[x = 1 + 2 * 4 ?]` is 12.",
	.messages = scalar_messages,
	.state_size = sizeof(struct scalar),
};

struct loop {
	struct value start_actions, tick_actions, end_actions;
	double start, end, step, index;
	int32_t broken;
};

/* `break!` lets the text that it is in finish. */
static bool run_until_broken(struct call *call, struct value actions)
{
	const struct loop *loop = call->self->state;
	struct value kept = value_share(actions);
	bool running = run_charge(call->world, 1, call->error);

	LIST_FOR_EACH (action, kept)
		running = running &&
			  (loop->broken || interpret_action(call->world, *action, call->error));
	value_release(&kept);
	return running;
}

static bool run_once(struct call *call)
{
	struct loop *loop = object_edit(call->world, call->self);

	loop->broken = false;
	return run_until_broken(call, loop->tick_actions);
}

static bool run_loop(struct call *call)
{
	struct loop *loop = object_edit(call->world, call->self);
	double first = loop->start, step = loop->step;
	/* The allowance lets 0.1, 0.2, 0.3 reach its end. */
	double turns = (loop->end - first) / step + 1e-9;

	if (step == 0)
		return FAIL(call->error, "a loop with a step of 0 would never end");
	loop->broken = false;
	loop->index = first;

	bool running = run_until_broken(call, loop->start_actions);

	for (size_t turn = 0; running && !loop->broken && (double)turn <= turns; turn++) {
		loop->index = first + (double)turn * step;
		running = run_until_broken(call, loop->tick_actions);
	}
	return running && interpret_actions(call->world, loop->end_actions, call->error);
}

static bool give_index(struct call *call)
{
	call->answer = value_number(((struct loop *)call->self->state)->index);
	return true;
}

#define OF(kind, member) MEMBER(kind, struct loop, member)

static const struct message repeater_messages[] = {
	{ "tick_actions", "Statements, as texts.", OF(TEXTS, tick_actions) },
	{ "tick!", "Runs them once.", .run = run_once },
	{ "break!", "Stops it, once the text that says so has run.", OF(NOTHING, broken),
	  .preset = true },
	{ 0 },
};

static const struct message actions_messages[] = {
	{ "do!", "The same as `tick!`.", .run = run_once },
	{ 0 },
};

const struct class actions_class = {
	.name = "actions",
	.help = "Statements kept for later, so that a client can run many with one word.",
	.messages = repeater_messages,
	.shared_messages = actions_messages,
	.state_size = sizeof(struct loop),
};

static const struct message loop_messages[] = {
	{ "start", "The first index; 1 at first.", OF(NUMBER, start) },
	{ "end", "The last index; 1 at first.", OF(NUMBER, end) },
	{ "step", "From one index to the next; 1 at first.", OF(NUMBER, step) },
	{ "start_actions", "Statements to run first.", OF(TEXTS, start_actions) },
	{ "end_actions", "Statements to run last.", OF(TEXTS, end_actions) },
	{ "index?", "The index that it has reached.", .run = give_index },
	{ "do!", "Runs the tick actions for each index.", .run = run_loop },
	{ 0 },
};

const struct class loop_class = {
	.name = "loop",
	.help = "Repeats statements while it counts.",
	.messages = repeater_messages,
	.shared_messages = loop_messages,
	.state_size = sizeof(struct loop),
	.initial = &(const struct loop){ .start = 1, .end = 1, .step = 1 },
};
