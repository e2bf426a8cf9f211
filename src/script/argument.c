/* Turns what was typed into what a row takes. */
#include "script/classes.h"
#include "script/dispatch.h"
#include "script/suggest.h"

/* A longer search for the nearest name would hold up other clients. */
#define MAX_SUGGESTIONS 10000

static bool fits_role(const struct object *object, const char *role)
{
	const struct class *class = object->class;

	return !role || (!object->is_class && (strcmp(class->name, role) == 0 ||
					       (class->role && strcmp(class->role, role) == 0)));
}

static void refuse_name(struct world *world, struct span name, const char *role,
			struct error *error)
{
	struct suggestion suggestion = { .typed = name };
	size_t offered = 0;

	error_set(error, "there is no %s named \"%.*s\"", role ? role : "object", SPAN_SHOWN(name));
	ARRAY_FOR_EACH (family, &world->families) {
		for (const struct object *object = family->class; object; object = object->next) {
			if (!object->deleted && fits_role(object, role) &&
			    (object->is_class || offered++ < MAX_SUGGESTIONS))
				suggestion_offer(&suggestion, object->name, "");
		}
	}
	if (!role)
		parts_offer(world, &suggestion, MAX_SUGGESTIONS);
	suggestion_give(&suggestion, error);
}

/* A list's items are run together, so that ("bolt", 7) is "bolt7". */
static void join(struct writing *out, struct value value)
{
	const struct object *object = value_target(value);

	if (value.type == VALUE_TEXT)
		ARRAY_APPEND(out, value_chars(value), value.count);
	else if (object)
		write_format(out, "%s", object->name);
	else if (value.type == VALUE_NUMBER)
		write_value(out, value);
	LIST_FOR_EACH (item, value) {
		if (out->count <= TEXT_MAX_LENGTH)
			join(out, *item);
	}
}

static bool to_text(struct world *world, struct value value, const char *prefix, struct value *text,
		    struct error *error)
{
	struct writing out = { 0 };

	if (value.type == VALUE_TEXT && !*prefix) {
		*text = value_share(value);
		return true;
	}
	ARRAY_APPEND(&out, prefix, strlen(prefix));
	join(&out, value);
	*text = value_text(out.items, out.count);
	ARRAY_FINISH(&out);
	return run_charge(world, text->count / 8, error) &&
	       (text->count <= TEXT_MAX_LENGTH ||
		FAIL(error, "a text has at most %d bytes", TEXT_MAX_LENGTH));
}

static struct object *resolve(struct world *world, struct value value, const char *role,
			      struct error *error)
{
	struct object *object = value_target(value);
	struct value text = { 0 };

	if (!object && to_text(world, value, "", &text, error)) {
		struct span name = { value_chars(text), text.count };

		object = object_find(world, name);
		if (!object && part_find(world, name, &object, error) && !object) {
			object = class_find(world, name);
			if (!object)
				refuse_name(world, name, role, error);
		}
	}
	value_release(&text);
	return object;
}

struct object *resolve_object(struct world *world, struct value value, struct error *error)
{
	return resolve(world, value, NULL, error);
}

static void describe_choices(struct writing *out, const char *const *choices)
{
	const char *separator = "one of ";

	for (; *choices; choices++) {
		if (**choices) {
			write_format(out, "%s%s", separator, *choices);
			separator = ", ";
		}
	}
}

void describe_argument(struct writing *out, const struct message *row)
{
	static const char *const descriptions[] = {
		[KIND_NOTHING] = "",
		[KIND_NUMBER] = "a number",
		[KIND_INTEGER] = "a whole number",
		[KIND_FLAG] = "1 or 0",
		[KIND_PAIR] = "(low, high)",
		[KIND_VECTOR] = "(x, y, z)",
		[KIND_COLOR] = "(r, g, b) from 0 to 1",
		[KIND_TEXT] = "a text",
		[KIND_PATH] = "a file's name",
		[KIND_NUMBERS] = "a list of numbers",
		[KIND_TEXTS] = "a list of texts",
		[KIND_ANY] = "any value",
	};
	const char *role = row->role ? row->role : "object";

	if (row->kind == KIND_CHOICE)
		describe_choices(out, row->choices);
	else if (row->kind == KIND_OBJECT)
		write_format(out, "%s %s", strchr("aeiou", *role) ? "an" : "a", role);
	else if (row->kind == KIND_OBJECTS)
		write_format(out, "a list of %ss", role);
	else
		write_format(out, "%s", descriptions[row->kind]);
	if (row->low != row->high)
		write_format(out, " from %g to %g", row->low, row->high);
}

static bool refuse(struct call *call, struct value value)
{
	const struct message *row = call->message;
	const struct object *object = value_target(value);
	struct writing out = { 0 };

	describe_argument(&out, row);
	write_format(&out, ", not %s%s%s", object ? "the " : "",
		     !object		? ""
		     : object->is_class ? "class"
					: object->class->name,
		     object ? " " : "");
	if (value.type == VALUE_LIST && value.count > 8)
		write_format(&out, "a list of %u", value.count);
	else
		write_value(&out, value);
	error_set(call->error, "%s takes %.*s", row->name, (int)MIN(out.count, 400), out.items);
	ARRAY_FINISH(&out);
	return false;
}

static bool is_acceptable(const struct message *row, struct value value, bool checks_range)
{
	if (value.type != VALUE_NUMBER || !checks_range)
		return value.type == VALUE_NUMBER;

	double number = value.number;

	if (row->kind == KIND_COLOR)
		return number >= 0 && number <= 1;
	if (row->kind == KIND_INTEGER && (number != floor(number) || fabs(number) > INT32_MAX))
		return false;
	return row->low == row->high || (number >= row->low && number <= row->high);
}

/* As in "#ff8000". */
static bool from_hex(struct call *call, const char *text)
{
	if (!text || *text != '#' || strlen(text) != 7 ||
	    strspn(text + 1, "0123456789abcdefABCDEF") != 6)
		return false;

	unsigned long bits = strtoul(text + 1, NULL, 16);

	for (int shift = 16; shift >= 0; shift -= 8)
		list_append(&call->argument, value_number((double)(bits >> shift & 0xff) / 255));
	return true;
}

static bool to_numbers(struct call *call, struct value value, size_t count, bool checks_range)
{
	const struct message *row = call->message;
	const struct value *items = value.type == VALUE_LIST ? list_items(value) : &value;
	size_t given = value.type == VALUE_LIST ? value.count : 1;

	if (row->kind == KIND_COLOR && from_hex(call, value_chars(value)))
		return true;
	if (row->spreads && value.type == VALUE_NUMBER) {
		call->argument =
			value_numbers((double[]){ value.number, value.number, value.number }, 3);
		return true;
	}
	if (count > 0 && given != count)
		return refuse(call, value);
	for (size_t i = 0; i < given; i++) {
		if (!is_acceptable(row, items[i], checks_range))
			return refuse(call, count > 0 ? value : items[i]);
	}
	if (count == 2 && items[0].number > items[1].number)
		return refuse(call, value);
	if (count == 0 && value.type == VALUE_NUMBER)
		list_append(&call->argument, value);
	else
		call->argument = count == 1 ? *items : value_share(value);
	return true;
}

static bool to_flag(struct call *call, struct value value)
{
	static const char *const words[] = { "off", "on", "false", "true", "no", "yes" };

	for (size_t i = 0; value.type == VALUE_TEXT && i < ARRAY_LENGTH(words); i++) {
		if (strcasecmp(value_chars(value), words[i]) == 0)
			value = value_number((double)(i % 2));
	}
	if (value.type != VALUE_NUMBER || (value.number != 0 && value.number != 1))
		return refuse(call, value);
	call->argument = value;
	return true;
}

static bool to_choice(struct call *call, struct value value)
{
	const char *const *choices = call->message->choices, *text = value_chars(value);
	struct suggestion suggestion = { .typed = span_of(text ? text : "") };

	for (size_t i = 0; choices[i]; i++) {
		if (!*choices[i])
			continue;
		if (text ? strcasecmp(text, choices[i]) == 0
			 : value.type == VALUE_NUMBER && value.number == (double)i) {
			call->argument = value_number((double)i);
			return true;
		}
	}
	for (size_t i = 0; text && choices[i]; i++) {
		if (*choices[i])
			suggestion_offer(&suggestion, choices[i], "");
	}
	refuse(call, value);
	return suggestion_give(&suggestion, call->error);
}

static bool to_object(struct call *call, struct value value, struct value *result)
{
	if (value.type == VALUE_NUMBER)
		return refuse(call, value);

	struct object *object = resolve(call->world, value, call->message->role, call->error);

	*result = value_object(object);
	return object && (fits_role(object, call->message->role) || refuse(call, *result));
}

static bool to_list(struct call *call, struct value value)
{
	const struct value *items = value.type == VALUE_LIST ? list_items(value) : &value;
	size_t count = value.type == VALUE_LIST ? value.count : value.type != VALUE_NONE;
	bool converted = true;

	call->argument.type = VALUE_LIST;
	for (size_t i = 0; converted && i < count; i++) {
		struct value item = { 0 };

		if (value_is_gone(items[i]))
			continue;
		converted = call->message->kind == KIND_OBJECTS
				    ? to_object(call, items[i], &item)
				    : to_text(call->world, items[i], "", &item, call->error);
		list_append(&call->argument, item);
	}
	return converted;
}

static bool to_path(struct call *call, struct value value)
{
	struct value name = { 0 };
	bool converted =
		to_text(call->world, value, "", &name, call->error) &&
		to_text(call->world, name, *value_chars(name) == '/' ? "" : call->world->folder,
			&call->argument, call->error);

	value_release(&name);
	return converted;
}

bool convert_argument(struct call *call, struct value value, bool checks_range)
{
	enum kind kind = call->message->kind;
	bool is_none = value.type == VALUE_NONE || value_is_gone(value);

	/* A member can be emptied. */
	if (is_none && kind >= KIND_TEXT && *message_signs(call->message))
		return true;
	if (is_none && kind != KIND_ANY)
		return refuse(call, value);
	switch (kind) {
	case KIND_NUMBER:
	case KIND_INTEGER:
		return to_numbers(call, value, 1, checks_range);
	case KIND_PAIR:
		return to_numbers(call, value, 2, checks_range);
	case KIND_VECTOR:
	case KIND_COLOR:
		return to_numbers(call, value, 3, checks_range);
	case KIND_NUMBERS:
		return to_numbers(call, value, 0, true);
	case KIND_FLAG:
		return to_flag(call, value);
	case KIND_CHOICE:
		return to_choice(call, value);
	case KIND_TEXT:
		return to_text(call->world, value, "", &call->argument, call->error);
	case KIND_PATH:
		return to_path(call, value);
	case KIND_OBJECT:
		return to_object(call, value, &call->argument);
	case KIND_TEXTS:
	case KIND_OBJECTS:
		return to_list(call, value);
	default:
		call->argument = value_share(value);
		return true;
	}
}
