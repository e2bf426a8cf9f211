#include "import/gcode/block.h"

/* Well beyond any machine's travel, and any count of lines or steps. */
#define MAX_VALUE 1e12

static bool is_letter(char c)
{
	return (unsigned)((c | ' ') - 'a') < 26;
}

/* There are no exponents: "X1E5" is two words. */
static double parse_value(struct text *text)
{
	const char *at = text->at;
	uint64_t whole = 0, fraction = 0;

	while (is_blank(*at))
		at++;

	double sign = *at == '-' ? -1 : 1;
	const char *digits = at + (*at == '-' || *at == '+');
	const char *point = decimal_digits(digits, &whole);
	size_t decimals = 0;

	at = point + (*point == '.');
	for (unsigned digit; (digit = (unsigned char)*at - (unsigned)'0') < 10; at++) {
		if (decimals < DECIMAL_MAX_DIGITS) {
			fraction = 10 * fraction + digit;
			decimals++;
		}
	}
	if (point == digits && decimals == 0)
		return NAN;
	text->at = at;
	if (point - digits > DECIMAL_MAX_DIGITS)
		return INFINITY;
	return sign * ((double)whole + (double)fraction / decimal_powers[decimals]);
}

static void skip_parentheses(struct text *text)
{
	for (size_t depth = 0; !is_line_end(*text->at);) {
		char c = *text->at++;

		depth += c == '(';
		if (c == ')' && --depth == 0)
			break;
	}
}

/* Other M codes take settings or free text, in which an X is no move. */
static bool takes_rest_of_line(const struct gcode_word *word)
{
	return word->letter == 'O' || (word->letter == 'M' && !(word->value < 10) &&
				       word->value != 82 && word->value != 83);
}

/* A '{' starts a template that the slicer failed to fill in, which printers ignore. */
static bool ends_commands(char c)
{
	return is_line_end(c) || (c && strchr(";*%{$@\x1a", c));
}

static bool refuse_character(struct text *text)
{
	if (*text->at == '#' || *text->at == '[')
		return TEXT_FAIL(text, text->at, "parameters and expressions are not supported");
	return TEXT_EXPECTED(text, "a letter and a number");
}

/* Such as PRINT_START, or Z_TILT_ADJUST. */
static bool is_macro(const char *at)
{
	return at[0] == '_' || (is_letter(at[0]) && (is_letter(at[1]) || at[1] == '_'));
}

static bool parse_line(struct gcode_block *block, struct text *text)
{
	for (bool any = false;;) {
		while (is_blank(*text->at) || *text->at == '/')
			text->at++;
		if (!any && is_macro(text->at))
			return true;
		if (*text->at == '(') {
			skip_parentheses(text);
			continue;
		}
		block->closes |= *text->at == '%';
		if (!is_letter(*text->at))
			return ends_commands(*text->at) || refuse_character(text);

		struct gcode_word word = { .at = (uint32_t)(text->at - text->start) };

		word.letter = (char)(*text->at++ & ~' ');
		word.value = parse_value(text);
		if (word.letter == 'M') {
			block->calls_subprogram |= word.value == 98;
			block->closes |= word.value == 2 || word.value == 30 || word.value == 99;
		}
		if (takes_rest_of_line(&word))
			return true;
		if (fabs(word.value) > MAX_VALUE)
			return TEXT_FAIL(text, text->start + word.at,
					 "the number is beyond %g, which is the limit", MAX_VALUE);
		if (word.letter != 'N') {
			ARRAY_PUSH(&block->words, word);
			any = true;
		}
	}
}

static bool skip_opening(struct text *text)
{
	const char *at = text->at + strspn(text->at, " \t\r\n");

	if (*at != '%' || !is_line_end(at[1 + strspn(at + 1, " \t")]))
		return false;
	text->at = at + 1;
	return true;
}

bool gcode_block_parse(struct gcode_block *block, struct text *text)
{
	if (text->offset == 0 && strncmp(text->at, "GCDE", 4) == 0) {
		error_set(text->error, "%s: binary G-code is not supported", text->source->path);
		error_set_remedy(text->error, "have the slicer export it as text");
		return false;
	}
	block->opens |= text->offset == 0 && skip_opening(text);
	for (block->words.count = 0; text->at < text->end; text->at++) {
		if (!parse_line(block, text))
			return false;
		if (block->words.count > 0)
			block->words.items[block->words.count - 1].ends_line = true;
		text_skip_line(text);
	}
	return true;
}
