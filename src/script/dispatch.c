#include "script/dispatch.h"

#include <stdio.h>

#include "script/suggest.h"

#define TABLE_COUNT 4

const char *message_signs(const struct message *row)
{
	static const char *const signs[] = {
		[KIND_NOTHING] = "",   [KIND_NUMBER] = "=+?",	[KIND_INTEGER] = "=+?",
		[KIND_FLAG] = "=?",    [KIND_CHOICE] = "=?",	[KIND_PAIR] = "=?",
		[KIND_VECTOR] = "=+?", [KIND_COLOR] = "=+?",	[KIND_TEXT] = "=?",
		[KIND_PATH] = "=?",    [KIND_OBJECT] = "=?",	[KIND_NUMBERS] = "=+?",
		[KIND_TEXTS] = "=+?",  [KIND_OBJECTS] = "=+-?", [KIND_ANY] = "=?",
	};

	return strpbrk(row->name, "=+-*/?!:") ? "" : signs[row->kind];
}

static bool matches(const struct message *row, struct selector selector)
{
	size_t length = selector.name.length;

	if (length > 0 && (*row->name != *selector.name.start ||
			   strncmp(row->name, selector.name.start, length) != 0))
		return false;
	if (row->name[length] != '\0')
		return row->name[length] == selector.sign;
	return !row->hidden && strchr(message_signs(row), selector.sign);
}

/* The last is the delegate's. */
static void list_tables(const struct class *class, const struct message *tables[TABLE_COUNT])
{
	tables[0] = class->messages;
	tables[1] = class->shared_messages;
	tables[2] = common_messages;
	tables[3] = class->delegate_class ? class->delegate_class->messages : NULL;
}

static void offer_table(struct suggestion *suggestion, const struct message *table)
{
	for (const struct message *row = table; row && row->name; row++) {
		const char *sign = message_signs(row);

		if (!*sign)
			suggestion_offer(suggestion, row->name, "");
		for (; *sign && !row->hidden; sign++)
			suggestion_offer(suggestion, row->name, (char[]){ *sign, '\0' });
	}
}

static const struct message *find_row(const struct class *class, struct selector selector,
				      bool *is_delegated)
{
	const struct message *tables[TABLE_COUNT];

	list_tables(class, tables);
	for (size_t i = 0; i < TABLE_COUNT && selector.sign; i++) {
		*is_delegated = i == TABLE_COUNT - 1;
		for (const struct message *row = tables[i]; row && row->name; row++) {
			if (matches(row, selector))
				return row;
		}
	}
	return NULL;
}

bool class_takes(const struct class *class, struct selector selector)
{
	return find_row(class, selector, &(bool){ false }) != NULL;
}

bool message_find(struct call *call, struct selector selector)
{
	const struct message *tables[TABLE_COUNT];
	char typed[96];

	call->message = find_row(call->self->class, selector, &call->delegated);
	if (call->message)
		return true;
	list_tables(call->self->class, tables);
	snprintf(typed, sizeof(typed), "%.*s%c", SPAN_SHOWN(selector.name), selector.sign);

	struct suggestion suggestion = { .typed = span_of(typed) };

	error_set(call->error, "%s has no message \"%s\"", call->self->class->name, typed);
	for (size_t i = 0; i < TABLE_COUNT; i++)
		offer_table(&suggestion, tables[i]);
	suggestion_give(&suggestion, call->error);
	if (!selector.sign &&
	    (object_find(call->world, selector.name) || class_find(call->world, selector.name)))
		error_set_remedy(call->error, "is a \";\" missing before it?");
	return false;
}

static size_t number_count(enum kind kind)
{
	return kind == KIND_NUMBER ? 1 : kind == KIND_PAIR ? 2 : 3;
}

static bool is_whole(enum kind kind)
{
	return kind == KIND_INTEGER || kind == KIND_FLAG || kind == KIND_CHOICE;
}

static struct value read_member(const struct message *row, const void *member)
{
	const double *numbers = member;

	if (row->kind >= KIND_TEXT) {
		struct value value = *(const struct value *)member;
		bool is_list = row->kind >= KIND_NUMBERS && row->kind != KIND_ANY;

		return value.type == VALUE_NONE && is_list ? value_numbers(NULL, 0)
							   : value_share(value);
	}
	if (row->kind == KIND_CHOICE)
		return value_string(row->choices[*(const int32_t *)member]);
	if (is_whole(row->kind))
		return value_number(*(const int32_t *)member);
	if (isnan(*numbers))
		return (struct value){ 0 };
	return row->kind == KIND_NUMBER ? value_number(*numbers)
					: value_numbers(numbers, number_count(row->kind));
}

static double limited(const struct message *row, double number)
{
	if (row->kind == KIND_COLOR)
		return CLAMP(number, 0, 1);
	if (row->low != row->high)
		return CLAMP(number, row->low, row->high);
	return row->kind == KIND_INTEGER ? CLAMP(number, INT32_MIN, INT32_MAX)
					 : CLAMP(number, -NUMBER_MAX, NUMBER_MAX);
}

static void write_numbers(const struct message *row, void *member, struct value argument, bool adds)
{
	const struct value *given = argument.type == VALUE_LIST ? list_items(argument) : &argument;
	double *numbers = member;
	int32_t *whole = member;

	if (is_whole(row->kind)) {
		*whole = (int32_t)lround(limited(row, given->number + (adds ? *whole : 0)));
		return;
	}
	for (size_t i = 0; i < number_count(row->kind); i++)
		numbers[i] = limited(row, given[i].number +
						  (adds && !isnan(numbers[i]) ? numbers[i] : 0));
}

static bool add_items(struct call *call, struct value *list)
{
	if (list->count + call->argument.count > LIST_MAX_ITEMS)
		return FAIL(call->error, "a list has at most %d items", LIST_MAX_ITEMS);
	LIST_FOR_EACH (item, call->argument)
		list_append(list, value_share(*item));
	return true;
}

struct value instances_of(const struct object *class)
{
	struct value list = { .type = VALUE_LIST };

	for (struct object *instance = class->next; instance; instance = instance->next) {
		if (!instance->deleted)
			list_append(&list, value_object(instance));
	}
	return list;
}

static bool remove_objects(struct call *call, struct value *list)
{
	struct value kept = { .type = VALUE_LIST };
	struct map unwanted = { 0 };

	if (list->type == VALUE_NONE && call->message->starts_full)
		*list = instances_of(class_find(call->world, span_of(call->message->role)));
	LIST_FOR_EACH (item, call->argument)
		map_put(&unwanted, (uintptr_t)item->object, item->object);
	LIST_FOR_EACH (item, *list) {
		if (!map_get(&unwanted, (uintptr_t)item->object))
			list_append(&kept, value_share(*item));
	}
	map_finish(&unwanted, NULL);
	value_assign(list, kept);
	return run_charge(call->world, kept.count / 8, call->error);
}

static bool write_member(struct call *call, char sign)
{
	const struct message *row = call->message;
	void *member = (char *)object_edit(call->world, call->self) + row->offset;

	call->self->given |= row->gives;
	if (sign == '!')
		*(int32_t *)member = row->preset;
	else if (row->kind < KIND_TEXT)
		write_numbers(row, member, call->argument, sign == '+');
	else if (sign == '=')
		value_assign(member, value_share(call->argument));
	else
		return (sign == '+' ? add_items : remove_objects)(call, member);
	return true;
}

static bool carry_out(struct call *call, char sign)
{
	const struct message *row = call->message;
	bool is_member = *message_signs(row);

	if (is_member && sign == '?') {
		call->answer = read_member(row, (char *)call->self->state + row->offset);
		return true;
	}
	if (is_member && call->self->class->is_read_once &&
	    call->world->run.speaker != SPEAKER_FILE)
		return FAIL(call->error, "%s= cannot change while the show runs; edit its script",
			    row->name);
	if ((is_member || !row->run) && !write_member(call, sign))
		return false;
	return !row->run || row->run(call);
}

bool message_send(struct call *call, char sign, struct value argument, bool clamps)
{
	struct object *receiver = call->self;

	call->argument = call->answer = (struct value){ 0 };
	if (receiver->deleted)
		return FAIL(call->error, "\"%s\" has been deleted", receiver->name);

	call->world->run.has_commanded |= sign != '?';

	bool sent = run_charge(call->world, 1 + argument.count / 8, call->error) &&
		    (!sign_takes_argument(sign) ||
		     convert_argument(call, argument, !clamps && sign != '+'));

	if (sent && call->delegated) {
		call->self = receiver->class->delegate(call, sign != '?');
		sent = call->self && carry_out(call, sign);
		call->self = receiver;
	} else if (sent) {
		sent = carry_out(call, sign);
	}
	value_release(&call->argument);
	return sent;
}
