#include "import/xyz/columns.h"

#include <ctype.h>
#include <stdio.h>

static const char *const known_names[XYZ_TRIPLE_COUNT][3] = {
	[XYZ_POSITION] = { " x easting east points0 ", " y northing north points1 ",
			   " z elevation height altitude points2 " },
	[XYZ_COLOR] = { " r red rf ", " g green gf ", " b blue bf " },
	[XYZ_NORMAL] = { " nx normalx normals0 ", " ny normaly normals1 ",
			 " nz normalz normals2 " },
};

/* Such as #N/A or #VALUE!, which must not pass for a comment. */
static bool is_spreadsheet_error(const char *at)
{
	size_t letters = *at == '#' ? strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") : 0;

	return letters > 0 && at[1 + letters] && strchr("/!?", at[1 + letters]);
}

void xyz_tidy(struct xyz_style style, char *start, const char *end)
{
	bool has_fields = xyz_syntax(style) == ROW_FIELDS, quoted = false;

	if (!has_fields && start + strcspn(start, ",\"#") >= end)
		return;
	for (char *at = start; at < end; at++) {
		if (*at == '"' || is_line_end(*at))
			quoted = *at == '"' && !quoted;
		if (has_fields && *at == style.separator && !quoted)
			*at = ROW_SEPARATOR;
		else if (*at == '"')
			*at = ' ';
		else if (*at == ',' && style.decimal_commas)
			*at = '.';
		else if ((has_fields && *at == ROW_SEPARATOR) || is_spreadsheet_error(at))
			*at = '?';
	}
}

/* A line as it would be cut in one style. */
struct cut {
	struct xyz_style style;
	size_t count, numbers;
	bool starts_with_number;
};

static struct cut cut_in(struct xyz_style style, struct word line)
{
	char *copy = alloc_array(line.length + 3, 1);
	struct text text = { .at = copy };
	struct cut cut = { .style = style };

	memcpy(mempcpy(copy, line.start, line.length), "\n\n", 3);
	xyz_tidy(style, copy, copy + line.length);
	for (; text_has_word(&text); cut.count++) {
		cut.numbers += isnan(row_next_value(&text, xyz_syntax(style))) ? 0U : 1U;
		cut.starts_with_number |= cut.numbers > cut.count;
	}
	free(copy);
	return cut;
}

static bool may_have_decimal_commas(struct word line)
{
	for (const char *at = line.start; at < line.start + line.length; at++) {
		if (*at == '.' && isdigit((unsigned char)at[1]))
			return false;
	}
	return true;
}

/* The one that gives three numbers and the fewest other words; of equals, the first. */
static struct cut best_cut(struct word line)
{
	bool has_comma_list = memmem(line.start, line.length, ", ", 2);
	struct cut best = { 0 };

	for (const char *at = "; ,|"; *at; at++) {
		struct xyz_style style = { *at, may_have_decimal_commas(line) &&
							!(*at == ' ' && has_comma_list) };
		struct cut cut = cut_in(style, line);

		if (best.numbers < 3 ? cut.numbers > best.numbers
				     : cut.numbers >= 3 &&
					       cut.count - cut.numbers < best.count - best.numbers)
			best = cut;
	}
	return best;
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

/* Returns how many there are. Between blanks, a word in brackets is the unit of the one before. */
static size_t split_names(struct xyz_columns *columns, struct word line, char separator)
{
	const char *end = line.start + line.length;
	size_t count = 0;

	for (const char *at = line.start, *next; at < end && count < XYZ_MAX_COLUMNS;
	     at = next + 1) {
		next = memchr(at, separator, (size_t)(end - at));
		next = next ? next : end;

		struct word name = trim(at, next);

		if (!is_blank(separator) || (name.length > 0 && !strchr("([", *name.start)))
			snprintf(columns->names[count++], sizeof(*columns->names), "%.*s",
				 (int)name.length, name.start);
	}
	return count;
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
static bool read_header(struct xyz_columns *columns, struct word header, struct cut point)
{
	for (const char *separator = ";,|\t "; *separator; separator++) {
		columns->count = split_names(columns, header, *separator);

		/* A point's last fields may be empty. */
		bool fits = columns->count == point.count ||
			    (columns->count > point.count && xyz_syntax(point.style) == ROW_FIELDS);

		if (fits && find_triple(columns, XYZ_POSITION)) {
			find_triple(columns, XYZ_COLOR);
			find_triple(columns, XYZ_NORMAL);
			return true;
		}
	}
	return false;
}

static void number_columns(struct xyz_columns *columns, size_t count)
{
	columns->count = count;
	for (size_t i = 0; i < count; i++) {
		if (i < 3)
			snprintf(columns->names[i], sizeof(*columns->names), "%c", "xyz"[i]);
		else
			snprintf(columns->names[i], sizeof(*columns->names), "column%zu", i + 1);
	}
}

static bool has_letters(struct word line)
{
	for (size_t i = 0; i < line.length; i++) {
		if (isalpha((unsigned char)line.start[i]))
			return true;
	}
	return false;
}

/* 0 unless the line is one whole number. */
static uint64_t lone_count(struct word line)
{
	int64_t count;

	return decimal_parse_integer(line.start, &count) == line.start + line.length && count > 0
		       ? (uint64_t)count
		       : 0;
}

static bool settle(struct xyz_columns *columns, struct text *text, const char *start,
		   struct cut point)
{
	if (point.count > XYZ_MAX_COLUMNS)
		return TEXT_FAIL(text, start, "there are more than %d columns, which is the limit",
				 XYZ_MAX_COLUMNS);
	columns->offset = text_offset(text, start);
	columns->style = point.style;
	if (!columns->has_header)
		number_columns(columns, point.count);
	if (columns->has_header || point.starts_with_number)
		return true;
	text->at = start;
	text_complain(text, "a number");
	error_set_remedy(text->error, "name the columns in a header row, such as \"name x y z\"");
	return false;
}

bool xyz_columns_read(struct xyz_columns *columns, struct text *text)
{
	struct word header = { text->at, 0 };
	const char *damaged = NULL; /* A point that is not whole must not pass for a title. */

	*columns = (struct xyz_columns){
		.triples = { { 0, 1, 2 }, { XYZ_NO_COLUMN }, { XYZ_NO_COLUMN } },
	};
	for (; text->at < text->end; text->at++) {
		struct word line = text_rest(text);
		bool is_comment = line.length == 0 ||
				  (strchr("#/%", *line.start) && !is_spreadsheet_error(line.start));
		struct cut cut = is_comment ? (struct cut){ 0 } : best_cut(line);

		if (!damaged && cut.numbers == 2 && cut.count <= 3)
			damaged = line.start;
		columns->has_header = cut.numbers >= 3 && read_header(columns, header, cut);
		if (columns->has_header ||
		    (cut.numbers >= 3 && (cut.starts_with_number || 2 * cut.numbers > cut.count)))
			return settle(columns, text, damaged ? damaged : line.start, cut);
		if (cut.numbers > 0)
			columns->declared = lone_count(line);
		if (has_letters(line))
			header = line;
		if (header.length > sizeof(columns->names))
			header.length = 0;
	}
	return FAIL(text->error, "%s: no line near the start has three numbers",
		    text->source->path);
}
