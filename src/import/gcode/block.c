#include "import/gcode/block.h"

#include "base/map.h"

/* Well beyond any machine's travel, and any count of lines or steps. */
#define MAX_VALUE 1e12
#define NO_EXPRESSIONS "parameters and expressions are not supported"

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
	return word->letter == 'M' && !(word->value < 10) && word->value != 82 && word->value != 83;
}

/* A '{' starts a template that the slicer failed to fill in, which printers ignore. */
static bool ends_commands(char c)
{
	return is_line_end(c) || (c && strchr(";*%{$@\x1a", c));
}

static bool refuse_character(struct text *text)
{
	if (*text->at == '#' || *text->at == '[')
		return TEXT_FAIL(text, text->at, NO_EXPRESSIONS);
	return TEXT_EXPECTED(text, "a letter and a number");
}

/* Such as PRINT_START, or Z_TILT_ADJUST. */
static bool is_macro(const char *at)
{
	return at[0] == '_' || (is_letter(at[0]) && (is_letter(at[1]) || at[1] == '_'));
}

static void skip_blanks(struct text *text)
{
	while (is_blank(*text->at))
		text->at++;
}

/* The next word, if it is a letter and a number. */
static bool parse_argument(struct text *text, struct gcode_word *word)
{
	skip_blanks(text);
	if (!is_letter(*text->at))
		return false;
	word->at = (uint32_t)(text->at - text->start);
	word->letter = (char)(*text->at++ & ~' ');
	word->value = parse_value(text);
	return fabs(word->value) <= MAX_VALUE;
}

/* A printer's M98 names a file, as in P"home.g" or P0:/home.g, and gets no label. */
static void parse_call(struct gcode_block *block, struct text *text, struct gcode_mark *mark)
{
	struct gcode_word word = { 0 };
	bool is_plain = true;

	while (parse_argument(text, &word)) {
		if (word.letter == 'P')
			mark->label = word.value;
		else if (word.letter == 'L' || word.letter == 'K')
			mark->count = word.value;
		else if (word.letter == 'Q' || word.letter == 'H')
			is_plain = false;
		else if (!isnan(mark->label) && word.letter != 'M')
			ARRAY_PUSH(&block->words, word);
	}
	if (!is_plain || isnan(word.value) || !(ends_commands(*text->at) || *text->at == '('))
		mark->label = NAN;
}

/* Says whether the M code bears on the order of lines, and if so fills the mark in. */
static bool parse_m_flow(struct gcode_block *block, struct text *text, double code,
			 struct gcode_mark *mark)
{
	struct gcode_word word;

	if (code == 97 || code == 98) {
		mark->flow = code == 97 ? FLOW_CALL_LINE : FLOW_CALL;
		parse_call(block, text, mark);
		return true;
	}
	if (code != 2 && code != 30 && code != 99)
		return false;
	mark->flow = code == 99 ? FLOW_END_SUB : FLOW_STOP;
	if (code == 99 && parse_argument(text, &word) && word.letter == 'P')
		mark->label = word.value;
	block->closes = true;
	return true;
}

/* As in O<corner>. Neither blanks nor letter case count. */
static double parse_name(struct text *text)
{
	uint64_t hash = 0;

	for (; *text->at != '>' && !is_line_end(*text->at); text->at++) {
		if (!is_blank(*text->at))
			hash = hash_mix(hash + 1, (unsigned char)(*text->at | ' '));
	}
	text->at += *text->at == '>';
	return -1 - (double)(hash >> 12);
}

static bool parse_repeat_count(struct text *text, struct gcode_mark *mark)
{
	skip_blanks(text);
	text->at += *text->at == '[';
	mark->count = parse_value(text);
	skip_blanks(text);
	return (fabs(mark->count) <= MAX_VALUE && (*text->at == ']' || is_line_end(*text->at))) ||
	       TEXT_FAIL(text, text->at, NO_EXPRESSIONS);
}

/* What follows an O and its number. Any word but LinuxCNC's is a title. */
static bool parse_o_flow(struct text *text, struct gcode_mark *mark)
{
	static const struct {
		const char *name;
		enum gcode_flow flow;
	} keywords[] = {
		{ "sub", FLOW_SUB },	   { "endsub", FLOW_END_SUB },
		{ "call", FLOW_CALL },	   { "return", FLOW_RETURN },
		{ "repeat", FLOW_REPEAT }, { "endrepeat", FLOW_END_REPEAT },
	};

	if (*text->at == '<')
		mark->label = parse_name(text);
	skip_blanks(text);

	struct word keyword = { text->at, 0 };

	for (; is_letter(*text->at); text->at++)
		keyword.length++;
	if (word_is(keyword, "if") || word_is(keyword, "while"))
		return TEXT_FAIL(text, keyword.start, NO_EXPRESSIONS);
	mark->flow = FLOW_PROGRAM;
	for (size_t i = 0; i < ARRAY_LENGTH(keywords); i++) {
		if (word_is(keyword, keywords[i].name))
			mark->flow = keywords[i].flow;
	}
	if (mark->flow == FLOW_END_SUB)
		mark->label = NAN;
	return mark->flow != FLOW_REPEAT || parse_repeat_count(text, mark);
}

static bool add_mark(struct gcode_block *block, struct text *text, const struct gcode_word *word)
{
	struct gcode_mark mark = { FLOW_LINE, word->at,
				   .label = word->letter == 'M' ? NAN : word->value, .count = NAN };

	if (word->letter == 'O' && !parse_o_flow(text, &mark))
		return false;
	if (word->letter == 'M' && !parse_m_flow(block, text, word->value, &mark))
		return true;
	ARRAY_PUSH(&block->marks, mark);
	return true;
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
		if ((word.letter == 'M' || word.letter == 'O' ||
		     (word.letter == 'N' && block->marks_lines && !any)) &&
		    !add_mark(block, text, &word))
			return false;
		if (word.letter == 'O' || takes_rest_of_line(&word))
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
	for (block->words.count = block->marks.count = 0; text->at < text->end; text->at++) {
		size_t first_word = block->words.count, first_mark = block->marks.count;

		if (!parse_line(block, text))
			return false;
		/* A line's moves come after its number, and before its call or return. */
		for (size_t i = first_mark; i < block->marks.count; i++)
			block->marks.items[i].words_before = block->marks.items[i].flow == FLOW_LINE
								     ? first_word
								     : block->words.count;
		if (block->words.count > 0)
			block->words.items[block->words.count - 1].ends_line = true;
		text_skip_line(text);
	}
	return true;
}

void gcode_block_finish(struct gcode_block *block)
{
	ARRAY_FINISH(&block->words);
	ARRAY_FINISH(&block->marks);
}
