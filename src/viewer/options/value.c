#include "viewer/options/value.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "css/aspects.h"

#define MAX_NUMBERS 6

PRINTF_LIKE(2, 3) static void append(struct phrase *phrase, const char *format, ...)
{
	size_t used = strlen(phrase->text);
	va_list values;

	va_start(values, format);
	vsnprintf(phrase->text + used, sizeof(phrase->text) - used, format, values);
	va_end(values);
}

static bool is_whole(const struct value_type *type)
{
	return type->kind == VALUE_INTEGER || type->kind == VALUE_SIZE;
}

static bool parse_numbers(const struct value_type *type, const char *text, double *numbers)
{
	const char *separators = type->kind == VALUE_SIZE ? "xX" : ",";

	for (size_t i = 0; i < type->count; i++) {
		char *end = NULL;
		/* strtod() would take the size 0x600 for one hexadecimal number. */
		double number =
			is_whole(type) ? (double)strtol(text, &end, 10) : strtod(text, &end);

		if (end == text || !(number >= type->low && number <= type->high))
			return false;
		if (i + 1 == type->count ? *end != '\0' : strspn(end, separators) != 1)
			return false;
		numbers[i] = number;
		text = end + 1;
	}
	return true;
}

static bool parse_choice(const struct choice *choices, const char *text, int32_t *value)
{
	for (const struct choice *choice = choices; choice->name; choice++) {
		if (strcmp(choice->name, text) == 0) {
			*value = choice->value;
			return true;
		}
	}
	return false;
}

bool value_parse(const struct value_type *type, const char *text, void *value)
{
	double n[MAX_NUMBERS] = { 0 };

	if (!parse_numbers(type, text, n))
		return false;
	switch (type->kind) {
	case VALUE_SWITCH:
		*(int32_t *)value = 1;
		break;
	case VALUE_TEXT:
		*(const char **)value = text;
		break;
	case VALUE_CHOICE:
		return parse_choice(type->choices, text, value);
	case VALUE_INTEGER:
	case VALUE_SIZE:
		for (size_t i = 0; i < type->count; i++)
			((int32_t *)value)[i] = (int32_t)n[i];
		break;
	case VALUE_FLOAT:
		*(float *)value = (float)n[0];
		break;
	case VALUE_DOUBLES:
		memcpy(value, n, type->count * sizeof(*n));
		break;
	case VALUE_COLOR:
		*(struct color *)value = color_rgb((float)n[0], (float)n[1], (float)n[2]);
		break;
	}
	return true;
}

struct phrase value_describe(const struct value_type *type)
{
	struct phrase phrase = { "" };

	for (const struct choice *choice = type->choices; choice && choice->name; choice++) {
		const char *separator = choice[1].name ? ", " : " or ";

		append(&phrase, "%s%s", choice == type->choices ? "" : separator, choice->name);
	}
	if (type->count == 1)
		append(&phrase, "a %snumber", is_whole(type) ? "whole " : "");
	if (type->count > 1)
		append(&phrase, "%s, each", type->placeholder);
	if (type->count > 0)
		append(&phrase, " from %.10g to %.10g", type->low, type->high);
	return phrase;
}

struct phrase value_format(const struct value_type *type, const void *value)
{
	struct phrase phrase = { "" };
	const int32_t *integers = value;
	const struct color *color = value;

	for (const struct choice *choice = type->choices; choice && choice->name; choice++) {
		if (choice->value == *integers)
			append(&phrase, "%s", choice->name);
	}
	for (size_t i = 0; i < type->count; i++) {
		if (is_whole(type))
			append(&phrase, "%s%d", i ? "x" : "", integers[i]);
		if (type->kind == VALUE_DOUBLES)
			append(&phrase, "%s%g", i ? "," : "", ((const double *)value)[i]);
	}
	if (type->kind == VALUE_FLOAT)
		append(&phrase, "%g", *(const float *)value);
	if (type->kind == VALUE_COLOR && color->index == COLOR_DIRECT)
		append(&phrase, "%g,%g,%g", color->direct.r, color->direct.g, color->direct.b);
	return phrase;
}
