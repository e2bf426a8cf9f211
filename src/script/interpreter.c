#include "script/interpreter.h"

#include "script/classes.h"
#include "script/dispatch.h"

struct parser {
	struct world *world;
	struct scanner *scanner;
	struct error *error;
	bool in_action;
	const char *fault; /* Where what is being done began. */
};

static bool read_value(struct parser *parser, struct value *value);
static bool run_messages(struct parser *parser, char closer, struct value *answer);

static void stand_at(struct parser *parser, const char *at)
{
	parser->fault = at;
	if (!parser->in_action)
		parser->world->run.offset = (size_t)(at - parser->scanner->start);
}

/* For a failure that the scanner has worded. */
static bool fail_here(struct parser *parser)
{
	stand_at(parser, parser->scanner->at);
	return false;
}

static bool expect(struct parser *parser, const char *expected)
{
	return scan_refuse(parser->scanner, expected, parser->error) || fail_here(parser);
}

/* A list within a list gives its items. */
static bool add_item(struct parser *parser, struct value *list, struct value item)
{
	if (item.type != VALUE_LIST) {
		list_append(list, item);
	} else {
		LIST_FOR_EACH (inner, item)
			list_append(list, value_share(*inner));
		parser->world->run.steps += item.count;
		value_release(&item);
	}
	return run_charge(parser->world, 0, parser->error) &&
	       (list->count <= LIST_MAX_ITEMS ||
		FAIL(parser->error, "a list has at most %d items", LIST_MAX_ITEMS));
}

static bool read_list(struct parser *parser, struct value *list)
{
	struct scanner *scanner = parser->scanner;

	list->type = VALUE_LIST;
	while (scan_space(scanner) != ')') {
		struct value item = { 0 };

		if (!read_value(parser, &item)) {
			value_release(&item);
			return false;
		}
		if (!add_item(parser, list, item))
			return false;
		if (scan_space(scanner) == ',')
			scanner->at++;
		else if (*scanner->at != ')')
			return expect(parser, "\",\" or \")\"");
	}
	scanner->at++;
	return true;
}

/* The caller releases *value, even after a failure. */
static bool read_value(struct parser *parser, struct value *value)
{
	struct scanner *scanner = parser->scanner;
	char next = scan_space(scanner);
	struct span name = scan_name(scanner);

	if (name.length > 0) {
		if (!span_is(name, "none"))
			*value = value_text(name.start, name.length);
		return true;
	}
	if (next == '"' || next == '`')
		return scan_string(scanner, value, parser->error) || fail_here(parser);
	if (next != '(' && next != '[')
		return scan_number(scanner, value, parser->error) || fail_here(parser);
	if (!run_descend(parser->world, parser->error))
		return fail_here(parser);
	scanner->at++;

	bool read = next == '(' ? read_list(parser, value) : run_messages(parser, ']', value);

	parser->world->run.depth--;
	return read;
}

/* Its sign is zero if there is none. */
static struct selector scan_selector(struct scanner *scanner)
{
	struct selector selector = { .name = scan_name(scanner) };
	char next = scan_space(scanner);

	if (next && strchr("=+-*/?!:", next) && strncmp(scanner->at, "/*", 2) != 0)
		selector.sign = *scanner->at++;
	return selector;
}

/*
 * An object or a part that has the name of a class gets every statement that it can begin, but
 * for `new:`. So a class that is added later changes the meaning of no script.
 */
static struct object *class_or_namesake(struct parser *parser, struct object *class)
{
	struct scanner ahead = *parser->scanner;

	scan_space(&ahead);

	struct selector selector = scan_selector(&ahead);
	struct span name = span_of(class->name);
	struct object *namesake = object_find(parser->world, name);

	if (span_is(selector.name, "new") ||
	    (selector.sign && !class_takes(namesake ? namesake->class : &part_class, selector)))
		return class;
	if (!namesake && !part_find(parser->world, name, &namesake, parser->error))
		return NULL;
	return namesake ? namesake : class;
}

static struct object *read_receiver(struct parser *parser)
{
	struct scanner *scanner = parser->scanner;
	char next = scan_space(scanner);
	const char *start = scanner->at;
	struct span name = scan_name(scanner);
	struct object *class = class_find(parser->world, name);
	struct object *receiver = object_find(parser->world, name);
	struct value value = { 0 };

	stand_at(parser, start);
	if (class)
		return class_or_namesake(parser, class);
	if (receiver)
		return receiver;
	scanner->at = start;
	if (name.length == 0 && (!next || !strchr("\"`([", next))) {
		expect(parser, "an object's name");
	} else if (read_value(parser, &value)) {
		stand_at(parser, start);
		receiver = resolve_object(parser->world, value, parser->error);
	}
	value_release(&value);
	return receiver;
}

static bool run_message(struct parser *parser, struct call *call, const char *closing)
{
	struct scanner *scanner = parser->scanner;
	const char *start = scanner->at;
	struct selector selector = scan_selector(scanner);
	struct value argument = { 0 };

	if (!selector.sign && selector.name.length == 0)
		return expect(parser, closing);
	stand_at(parser, start);

	bool sent = message_find(call, selector) &&
		    (!sign_takes_argument(selector.sign) || read_value(parser, &argument));

	if (sent) {
		stand_at(parser, start);
		sent = message_send(call, selector.sign, argument, false);
	}
	value_release(&argument);
	return sent;
}

/* The answer is the last that any message gave. In brackets, it is otherwise the receiver. */
static bool run_messages(struct parser *parser, char closer, struct value *answer)
{
	struct scanner *scanner = parser->scanner;
	struct call call = { parser->world, read_receiver(parser), .error = parser->error };
	bool running = call.self != NULL, answered = false;

	while (running && scan_space(scanner) != closer) {
		if (closer == ';' &&
		    (*scanner->at == '}' || (parser->in_action && scanner->at == scanner->end)))
			return true;
		running = run_message(parser, &call,
				      closer == ';' ? "a message or \";\"" : "a message or \"]\"");
		if (call.answer.type != VALUE_NONE || (running && scanner->at[-1] == '?')) {
			value_assign(answer, call.answer);
			call.answer = (struct value){ 0 };
			answered = true;
		}
	}
	if (!running)
		return false;
	if (!answered && closer == ']')
		*answer = value_object(call.self);
	scanner->at++;
	return true;
}

static bool run_next(struct parser *parser, struct value *answer);

static bool run_group(struct parser *parser, struct value *answer)
{
	struct scanner *scanner = parser->scanner;

	if (!run_descend(parser->world, parser->error))
		return fail_here(parser);
	for (scanner->at++; scan_to_statement(scanner) != '}';) {
		if (scanner->at == scanner->end)
			return expect(parser, "\"}\"");
		if (!run_next(parser, answer))
			return false;
	}
	scanner->at++;
	parser->world->run.depth--;
	return true;
}

static bool run_next(struct parser *parser, struct value *answer)
{
	char next = scan_to_statement(parser->scanner);

	if (parser->scanner->at == parser->scanner->end)
		return true;
	return next == '{' ? run_group(parser, answer) : run_messages(parser, ';', answer);
}

bool interpret_next(struct world *world, struct scanner *scanner, struct value *answer,
		    struct error *error)
{
	return run_next(&(struct parser){ world, scanner, error, false, NULL }, answer);
}

bool interpret_action(struct world *world, struct value action, struct error *error)
{
	const char *text = value_chars(action);
	struct scanner scanner = { text, text, text + action.count };
	struct parser parser = { world, &scanner, error, true, text };
	struct value answer = { 0 };
	bool running = run_descend(world, error) && run_charge(world, 1 + action.count / 16, error);

	while (running && scanner.at < scanner.end)
		running = run_next(&parser, &answer);
	world->run.depth--;
	value_release(&answer);
	if (!running && !world->run.failed_in_action) {
		struct span rest = { parser.fault, MIN(strcspn(parser.fault, ";\n"), 40) };

		error_prefix(error, "in an action, at \"%.*s\": ", SPAN_SHOWN(rest));
		world->run.failed_in_action = true;
	}
	return running;
}

bool interpret_actions(struct world *world, struct value actions, struct error *error)
{
	/* They may replace themselves. */
	struct value kept = value_share(actions);
	bool running = true;

	LIST_FOR_EACH (action, kept)
		running = running && interpret_action(world, *action, error);
	value_release(&kept);
	return running;
}
