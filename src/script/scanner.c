#include "script/scanner.h"

#include <ctype.h>
#include <math.h>

#include "base/clean.h"
#include "import/decimal.h"

#define NO_BREAK_SPACE "\xc2\xa0"

static bool begins(const char *text, const char *prefix)
{
	return *text == *prefix && strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

size_t utf8_length(const char *text)
{
	const unsigned char *at = (const unsigned char *)text;

	if (at[0] < 0x80)
		return 1;

	size_t length = at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : 2;
	unsigned code = at[0] & (0xffU >> (length + 1));
	static const unsigned least[] = { [2] = 0x80, 0x800, 0x10000 };

	for (size_t i = 1; i < length; i++) {
		if ((at[i] & 0xc0) != 0x80)
			return 0;
		code = code << 6 | (at[i] & 0x3fU);
	}
	return at[0] >= 0xc0 && at[0] < 0xf8 && code >= least[length] && code <= 0x10ffff &&
			       code >> 11 != 0x1b
		       ? length
		       : 0;
}

static bool is_curly_quote(const char *at)
{
	return begins(at, "\xe2\x80") && at[2] >= '\x98' && at[2] <= '\x9f';
}

static size_t space_length(const char *at)
{
	if (*at == ' ' || (*at >= '\t' && *at <= '\r'))
		return 1;
	return begins(at, NO_BREAK_SPACE) ? 2 : begins(at, BYTE_ORDER_MARK) ? 3 : 0;
}

static size_t letter_length(const char *at)
{
	if ((unsigned char)*at >= 0x80)
		return space_length(at) || is_curly_quote(at) ? 0 : utf8_length(at);
	return *at == '_' || ((*at | 0x20) >= 'a' && (*at | 0x20) <= 'z');
}

static const char *line_end(const char *at, const char *end)
{
	while (at < end && *at != '\n' && *at != '\r')
		at++;
	return at;
}

char scan_space(struct scanner *scanner)
{
	for (;;) {
		const char *at = scanner->at, *close;
		size_t space = space_length(at);

		if (space > 0)
			scanner->at += space;
		else if (*at == '#' || (at[0] == '-' && at[1] == '-'))
			scanner->at = line_end(at, scanner->end);
		else if (at[0] == '/' && at[1] == '*' &&
			 (close = memmem(at + 2, (size_t)(scanner->end - at - 2), "*/", 2)))
			scanner->at = close + 2;
		else
			return *at;
	}
}

char scan_to_statement(struct scanner *scanner)
{
	char next;

	while ((next = scan_space(scanner)) == '!' || next == ';')
		scanner->at = next == ';' ? scanner->at + 1 : line_end(scanner->at, scanner->end);
	return next;
}

struct span scan_name(struct scanner *scanner)
{
	const char *start = scanner->at, *at = start;

	for (size_t length = letter_length(at); length > 0;) {
		at += length;
		length = is_digit(*at) || *at == '.' ? 1 : letter_length(at);
	}
	scanner->at = at;
	return (struct span){ start, (size_t)(at - start) };
}

bool is_plain_name(const char *name)
{
	struct scanner scanner = { name, name, NULL };

	return scan_name(&scanner).length > 0 && *scanner.at == '\0';
}

bool scan_number(struct scanner *scanner, struct value *number, struct error *error)
{
	const char *digits = scanner->at + (*scanner->at == '-' || *scanner->at == '+');
	double size = 0;

	if (!is_digit(digits[*digits == '.']))
		return scan_refuse(scanner, "a value", error);

	const char *end = decimal_parse(scanner->at, &size);

	if (!end || letter_length(end) > 0 || *end == '.')
		return FAIL(error, "this is not a number; write it like 12, -0.5 or 1e-3");
	if (!(fabs(size) <= NUMBER_MAX))
		return FAIL(error, "this number is beyond %g, which is the limit", NUMBER_MAX);
	*number = value_number(size);
	scanner->at = end;
	return true;
}

/* The closing quote of the string that opens at `at`, or NULL. Back-quotes nest. */
static const char *string_end(const char *at, const char *end)
{
	bool nests = *at++ == '`';

	for (size_t depth = 1; at < end; at++) {
		if (nests)
			depth = depth + (*at == '`') - (*at == '\'');
		else if (*at == '\\' && at + 1 < end)
			at++;
		else if (*at == '"')
			depth = 0;
		if (depth == 0)
			return at;
	}
	return NULL;
}

/* Gives the bytes that it has read: none unless it is \u and the code of a character. */
static size_t read_code(const char *at, struct writing *out)
{
	char digits[5] = "";

	for (size_t i = 0; i < 4; i++) {
		if (at[1] != 'u' || !isxdigit((unsigned char)at[2 + i]))
			return 0;
		digits[i] = at[2 + i];
	}

	unsigned long code = strtoul(digits, NULL, 16);

	if (code == 0 || code >> 11 == 0x1b)
		return 0;
	if (code >= 0x800)
		ARRAY_PUSH(out, (char)(0xe0 | code >> 12));
	if (code >= 0x80)
		ARRAY_PUSH(out,
			   (char)(code >= 0x800 ? 0x80 | (code >> 6 & 0x3f) : 0xc0 | code >> 6));
	ARRAY_PUSH(out, (char)(code >= 0x80 ? 0x80 | (code & 0x3f) : code));
	return 6;
}

/* Likewise for any escape. Another backslash stands for itself. */
static size_t read_escape(const char *at, struct writing *out)
{
	static const char letters[] = "nt\"\\", meanings[] = "\n\t\"\\";
	const char *letter = at[1] ? strchr(letters, at[1]) : NULL;

	if (!letter)
		return read_code(at, out);
	ARRAY_PUSH(out, meanings[letter - letters]);
	return 2;
}

static size_t read_character(const char *at, bool escapes, struct writing *out)
{
	size_t length = escapes && *at == '\\' ? read_escape(at, out) : 0;

	if (length > 0)
		return length;
	if (*at == '\r') {
		ARRAY_PUSH(out, '\n');
		return at[1] == '\n' ? 2 : 1;
	}
	length = *at ? utf8_length(at) : 0;
	ARRAY_APPEND(out, at, length);
	return length;
}

bool scan_string(struct scanner *scanner, struct value *text, struct error *error)
{
	const char *close = string_end(scanner->at, scanner->end);
	bool escapes = *scanner->at == '"';
	struct writing out = { 0 };
	size_t length = 1;

	if (!close)
		return FAIL(error, "this string has no closing %s", escapes ? "\"" : "'");
	for (scanner->at++; scanner->at < close && length > 0; scanner->at += length)
		length = read_character(scanner->at, escapes, &out);
	if (length > 0) {
		*text = value_text(out.items, out.count);
		scanner->at++;
	}
	ARRAY_FINISH(&out);
	return length > 0 || scan_refuse(scanner, "text", error);
}

bool scan_refuse(const struct scanner *scanner, const char *expected, struct error *error)
{
	struct scanner ahead = *scanner;
	struct span found = scan_name(&ahead);
	const char *at = scanner->at;

	if (at >= scanner->end)
		return FAIL(error, "expected %s, but the text ends", expected);
	if (*at == '\0' || utf8_length(at) == 0)
		return FAIL(error, "this is not UTF-8 text; save it as UTF-8");
	if ((unsigned char)*at < ' ')
		return FAIL(error, "expected %s, not the control character %d", expected, *at);
	if (begins(at, "/*"))
		return FAIL(error, "this comment has no closing */");
	if (is_curly_quote(at) || *at == '\'')
		return FAIL(error, "expected %s; strings go in straight double quotes", expected);
	found.length = MAX(found.length, utf8_length(at));
	return FAIL(error, "expected %s, not \"%.*s\"", expected, SPAN_SHOWN(found));
}

size_t frame_statement(struct framer *framer, const char *text, size_t length)
{
	struct scanner scanner = { text, text + framer->passed, text + length };

	for (;;) {
		char next = (framer->in_statement ? scan_space : scan_to_statement)(&scanner);
		const char *last = scanner.at;

		if (next == '"' || next == '`')
			last = string_end(last, scanner.end);
		/* The last bytes may be the start of a comment or of a wide space. */
		if (!last || last >= scanner.end || begins(scanner.at, "/*") ||
		    (next != ';' && next != '}' && scanner.end - last < 3 &&
		     !memchr(last, ';', (size_t)(scanner.end - last)) &&
		     !memchr(last, '}', (size_t)(scanner.end - last))))
			return 0;
		scanner.at = last + 1;
		framer->passed = (size_t)(scanner.at - text);
		framer->in_statement = !next || !strchr(";{}", next);
		framer->groups =
			framer->groups + (next == '{') - (next == '}' && framer->groups > 0);
		if (!framer->in_statement && framer->groups == 0)
			return framer->passed;
	}
}

struct text_place place_after(struct text_place place, const char *text, size_t length)
{
	for (const char *at = text; at < text + length; at++) {
		if (*at == '\n' || (*at == '\r' && at[1] != '\n'))
			place = (struct text_place){ place.line + 1, 1 };
		else if ((*at & 0xc0) != 0x80 && !begins(at, BYTE_ORDER_MARK))
			place.column++;
	}
	return place;
}

void place_blame(struct error *error, const char *path, struct text_place place, const char *text,
		 size_t offset)
{
	place = place_after(place, text, offset);
	error_prefix(error, "%s%s%zu:%zu: ", path, *path ? ":" : "", place.line, place.column);
}
