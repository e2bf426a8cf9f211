#include "import/threemf/xml-numbers.h"

#include <math.h>

#include "import/decimal.h"

static const char *skip_spaces(const char *at)
{
	while (*at == ' ')
		at++;
	return at;
}

static bool complain(const struct xml_tag *tag, const char *name, const char *expected,
		     struct error *error)
{
	const char *text = xml_attribute(tag, name);

	if (!text)
		return FAIL(error, "<%.40s> lacks the attribute %s", tag->name, name);
	return FAIL(error, "expected %s for %s, but found \"%.60s\"", expected, name, text);
}

bool xml_next_number(const char **at, double *value)
{
	const char *end = decimal_parse(skip_spaces(*at), value);

	if (!end || (*end && *end != ' ') || !isfinite(*value))
		return false;
	*at = end;
	return true;
}

bool xml_numbers(const struct xml_tag *tag, const char *name, size_t count, double *values,
		 struct error *error)
{
	const char *at = xml_attribute(tag, name);
	size_t found = 0;

	while (at && found < count && xml_next_number(&at, &values[found]))
		found++;
	if (at && found == count && !*skip_spaces(at))
		return true;
	return complain(tag, name, count == 1 ? "a number" : "a matrix", error);
}

static bool parse_index(const char *text, uint32_t *value)
{
	int64_t number = -1;
	const char *end = text ? decimal_parse_integer(skip_spaces(text), &number) : NULL;

	if (!end || *skip_spaces(end) || number < 0 || number >= XML_ABSENT)
		return false;
	*value = (uint32_t)number;
	return true;
}

bool xml_index(const struct xml_tag *tag, const char *name, uint32_t *value, struct error *error)
{
	return parse_index(xml_attribute(tag, name), value) ||
	       complain(tag, name, "a whole number", error);
}

bool xml_optional_index(const struct xml_tag *tag, const char *name, uint32_t *value,
			struct error *error)
{
	const char *text = xml_attribute(tag, name);

	return !text || !*text || xml_index(tag, name, value, error);
}
