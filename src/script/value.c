#include "script/value.h"

#include <stdarg.h>
#include <stdio.h>

#include "script/object.h"
#include "script/scanner.h"

struct shared_text {
	size_t references;
	char chars[];
};

/* Each value that shares it sees a first part, so one that sees all may append in place. */
struct shared_list {
	size_t references;
	uint32_t count, capacity;
	struct value items[];
};

struct value value_text(const char *text, size_t length)
{
	struct shared_text *shared = alloc_array(1, sizeof(*shared) + length + 1);

	shared->references = 1;
	if (length > 0)
		memcpy(shared->chars, text, length);
	shared->chars[length] = '\0';
	return (struct value){ VALUE_TEXT, (uint32_t)length, .text = shared };
}

struct value value_string(const char *text)
{
	return value_text(text, strlen(text));
}

struct value value_numbers(const double *numbers, size_t count)
{
	struct value list = { .type = VALUE_LIST };

	for (size_t i = 0; i < count; i++)
		list_append(&list, value_number(numbers[i]));
	return list;
}

struct value value_object(struct object *object)
{
	return value_share((struct value){ object ? VALUE_OBJECT : VALUE_NONE, .object = object });
}

struct value value_share(struct value value)
{
	if (value.type == VALUE_TEXT)
		value.text->references++;
	else if (value.type == VALUE_OBJECT)
		value.object->references++;
	else if (value.type == VALUE_LIST && value.list)
		value.list->references++;
	return value;
}

void value_release(struct value *value)
{
	if (value->type == VALUE_TEXT && --value->text->references == 0) {
		free(value->text);
	} else if (value->type == VALUE_OBJECT) {
		object_unref(value->object);
	} else if (value->type == VALUE_LIST && value->list && --value->list->references == 0) {
		for (size_t i = 0; i < value->list->count; i++)
			value_release(&value->list->items[i]);
		free(value->list);
	}
	*value = (struct value){ 0 };
}

void value_assign(struct value *to, struct value value)
{
	value_release(to);
	*to = value;
}

const char *value_chars(struct value value)
{
	return value.type == VALUE_TEXT ? value.text->chars : NULL;
}

struct object *value_target(struct value value)
{
	return value.type == VALUE_OBJECT && !value.object->deleted ? value.object : NULL;
}

bool value_is_gone(struct value value)
{
	return value.type == VALUE_OBJECT && value.object->deleted;
}

const struct value *list_items(struct value list)
{
	return list.type == VALUE_LIST && list.count > 0 ? list.list->items : NULL;
}

/* Deleted objects are dropped here, so a list that they pass through does not grow for ever. */
static void copy_to_grow(struct value *list)
{
	uint32_t capacity = MAX(4, 2 * list->count);
	struct shared_list *copy = alloc_array(1, sizeof(*copy) + capacity * sizeof(*copy->items));

	*copy = (struct shared_list){ .references = 1, .capacity = capacity };
	LIST_FOR_EACH (item, *list) {
		if (!value_is_gone(*item))
			copy->items[copy->count++] = value_share(*item);
	}
	value_assign(list, (struct value){ VALUE_LIST, copy->count, .list = copy });
}

void list_append(struct value *list, struct value item)
{
	if (!list_items(*list) || list->count != list->list->count ||
	    list->count == list->list->capacity)
		copy_to_grow(list);
	list->list->items[list->list->count++] = item;
	list->count++;
}

void write_format(struct writing *out, const char *format, ...)
{
	va_list arguments;
	char *text = NULL;

	va_start(arguments, format);

	int length = vasprintf(&text, format, arguments);

	va_end(arguments);
	if (length < 0)
		return;
	ARRAY_APPEND(out, text, (size_t)length);
	free(text);
}

/* Gives the code of a character that some program takes for a line's end or a command, or 0. */
static unsigned control_at(const char *text, size_t length)
{
	const unsigned char *at = (const unsigned char *)text;

	if (at[0] == 0xc2 && at[1] < 0xa0)
		return at[1];
	if (length == 3 && at[0] == 0xe2 && at[1] == 0x80 && (at[2] == 0xa8 || at[2] == 0xa9))
		return 0x2000U + at[2] - 0x80;
	return at[0] < ' ' || at[0] == 0x7f ? at[0] : 0;
}

static void write_escaped(struct writing *out, const char *text, const char *specials)
{
	while (*text) {
		size_t length = utf8_length(text);
		unsigned control = length > 0 ? control_at(text, length) : 0xfffd;

		if (control == '\n')
			write_format(out, "\\n");
		else if (control)
			write_format(out, "\\u%04x", control);
		else if (strchr(specials, *text))
			write_format(out, "\\%c", *text);
		else
			ARRAY_APPEND(out, text, length);
		text += MAX(length, 1);
	}
}

void write_quoted(struct writing *out, const char *text)
{
	ARRAY_PUSH(out, '"');
	write_escaped(out, text, "\"\\");
	ARRAY_PUSH(out, '"');
}

void write_in_line(struct writing *out, const char *text)
{
	write_escaped(out, text, "");
}

static void write_list(struct writing *out, struct value list)
{
	const char *separator = "";

	ARRAY_PUSH(out, '(');
	LIST_FOR_EACH (item, list) {
		if (out->count > WRITING_MAX)
			break;
		if (value_is_gone(*item))
			continue;
		ARRAY_APPEND(out, separator, strlen(separator));
		write_value(out, *item);
		separator = ", ";
	}
	ARRAY_PUSH(out, ')');
}

void write_value(struct writing *out, struct value value)
{
	const struct object *object = value_target(value);

	if (value.type == VALUE_NUMBER)
		write_format(out, "%.14g", value.number + 0.0);
	else if (value.type == VALUE_TEXT)
		write_quoted(out, value.text->chars);
	else if (value.type == VALUE_LIST)
		write_list(out, value);
	else if (object && is_plain_name(object->name))
		write_format(out, "%s", object->name);
	else if (object)
		write_quoted(out, object->name);
	else
		write_format(out, "none");
}
