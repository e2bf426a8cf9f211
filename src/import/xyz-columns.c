#include "import/xyz-columns.h"

#include <ctype.h>
#include <stdio.h>

static const char *const known_names[XYZ_TRIPLE_COUNT][3] = {
	[XYZ_POSITION] = { " x easting east points0 ", " y northing north points1 ",
			   " z elevation height altitude points2 " },
	[XYZ_COLOR] = { " r red rf ", " g green gf ", " b blue bf " },
	[XYZ_NORMAL] = { " nx normalx normals0 ", " ny normaly normals1 ",
			 " nz normalz normals2 " },
};

void xyz_tidy(char separator, char *start, const char *end)
{
	size_t length = (size_t)(end - start);
	bool quoted = false;

	if (separator == ' ' && !memchr(start, ',', length) && !memchr(start, '"', length))
		return;
	for (char *at = start; at < end; at++) {
		if (*at == '"' || is_line_end(*at))
			quoted = *at == '"' && !quoted;
		if (*at == '"' || (*at == separator && !quoted))
			*at = ' ';
		else if (*at == ',')
			*at = '.';
	}
}

/* The numbers on a line, or 0 if it is mostly words. `count` gets the number of both. */
static size_t count_numbers(struct word line, char separator, size_t *count)
{
	char *copy = alloc_array(line.length + 3, 1);
	struct text text = { .at = copy };
	size_t numbers = 0;
	double value;

	memcpy(mempcpy(copy, line.start, line.length), "\n\n", 3);
	xyz_tidy(separator, copy, copy + line.length);
	for (*count = 0; text_has_word(&text); ++*count) {
		struct word word = text_word(&text);

		numbers += decimal_parse(word.start, &value) == word.start + word.length;
	}
	free(copy);
	return 2 * numbers > *count ? numbers : 0;
}

/* Commas are decimal ones only if the line has three numbers without their help. */
static bool is_point(struct xyz_columns *columns, struct word line)
{
	bool has_comma_list = memmem(line.start, line.length, ", ", 2);

	for (const char *separator = &" ;,|"[has_comma_list]; *separator; separator++) {
		columns->separator = *separator;
		if (count_numbers(line, *separator, &columns->count) >= 3)
			return true;
	}
	return false;
}

/* Compares letters and digits alone, up to a unit in brackets. */
static bool is_one_of(const char *name, const char *choices)
{
	char key[32] = " ";
	size_t length = 1;

	for (; *name && !strchr("([", *name) && length + 2 < sizeof(key); name++) {
		if (isalnum((unsigned char)*name))
			key[length++] = (char)(*name | ' ');
	}
	key[length] = ' ';
	return strstr(choices, key) != NULL;
}

static bool is_padding(char c)
{
	return is_blank(c) || c == '"' || c == '/' || c == '#' || c == '%';
}

static struct word trim(const char *start, const char *end)
{
	while (start < end && is_padding(*start))
		start++;
	while (start < end && (is_blank(end[-1]) || end[-1] == '"'))
		end--;
	return (struct word){ start, (size_t)(end - start) };
}

/* False unless the line has one name for each column. */
static bool split_names(struct xyz_columns *columns, struct word line, char separator)
{
	const char *end = line.start + line.length;
	size_t count = 0;

	for (const char *at = line.start, *next; at < end; at = next + 1) {
		next = memchr(at, separator, (size_t)(end - at));
		next = next ? next : end;

		struct word name = trim(at, next);

		if (name.length == 0 || strchr("([", *name.start))
			continue;
		if (count == columns->count)
			return false;
		snprintf(columns->names[count++], sizeof(*columns->names), "%.*s", (int)name.length,
			 name.start);
	}
	return count == columns->count;
}

static bool find_triple(struct xyz_columns *columns, enum xyz_triple triple)
{
	size_t found[3];

	for (int i = 0; i < 3; i++) {
		found[i] = 0;
		while (!is_one_of(columns->names[found[i]], known_names[triple][i])) {
			if (++found[i] == columns->count)
				return false;
		}
	}
	memcpy(columns->triples[triple], found, sizeof(found));
	return true;
}

/* A line that does not name the coordinates is only a title. */
static void name_columns(struct xyz_columns *columns, struct word header)
{
	for (const char *separator = ";,|\t "; *separator && !columns->has_header; separator++)
		columns->has_header = split_names(columns, header, *separator) &&
				      find_triple(columns, XYZ_POSITION);
	if (columns->has_header) {
		find_triple(columns, XYZ_COLOR);
		find_triple(columns, XYZ_NORMAL);
		return;
	}
	for (size_t i = 0; i < columns->count; i++) {
		if (i < 3)
			snprintf(columns->names[i], sizeof(*columns->names), "%c", "xyz"[i]);
		else
			snprintf(columns->names[i], sizeof(*columns->names), "column%zu", i + 1);
	}
}

static bool starts_with_number(struct word line)
{
	double value;

	return line.length > 0 && decimal_parse(line.start + (*line.start == '"'), &value);
}

static bool has_letters(struct word line)
{
	for (size_t i = 0; i < line.length; i++) {
		if (isalpha((unsigned char)line.start[i]))
			return true;
	}
	return false;
}

static bool settle(struct xyz_columns *columns, struct text *text, struct word header,
		   struct word line)
{
	if (columns->count > XYZ_MAX_COLUMNS)
		return TEXT_FAIL(text, line.start,
				 "there are more than %d columns, which is the limit",
				 XYZ_MAX_COLUMNS);
	columns->offset = text_offset(text, line.start);
	name_columns(columns, header);
	if (columns->has_header || starts_with_number(line))
		return true;
	text->at = line.start;
	text_complain(text, "a number");
	error_set_remedy(text->error, "name the columns in a header row, such as \"name x y z\"");
	return false;
}

bool xyz_columns_read(struct xyz_columns *columns, struct text *text)
{
	struct word header = { text->at, 0 };

	*columns = (struct xyz_columns){
		.triples = { { 0, 1, 2 }, { XYZ_NO_COLUMN }, { XYZ_NO_COLUMN } },
	};
	for (; text->at < text->end; text->at++) {
		struct word line = text_rest(text);
		bool is_comment = line.length > 0 && strchr("#/%", *line.start);

		if (!is_comment && is_point(columns, line))
			return settle(columns, text, header, line);
		if (has_letters(line))
			header = line;
	}
	return FAIL(text->error, "%s: no line near the start has three numbers",
		    text->source->path);
}
