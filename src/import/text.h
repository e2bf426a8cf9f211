/*
 * Text files, read in blocks of whole lines. A line ends in LF, CR LF or CR, '#' starts a comment,
 * and a backslash at the end of a line joins the next to it.
 */
#pragma once

#include "import/decimal.h"
#include "import/reader.h"

#define TEXT_MAX_LINE ((size_t)256 << 20)

/* A block, and a place in it. Line ends follow `end`, so that scanning needs no other check. */
struct text {
	const char *at, *start, *end;
	uint64_t offset; /* Of `start` in the file. */
	const struct source *source;
	struct error *error;
	ARRAY(char) buffer;
};

/* Not terminated. */
struct word {
	const char *start;
	size_t length;
};

/* The arguments for "%.*s". */
#define WORD_QUOTED(word) (int)MIN((word).length, 40), (word).start

struct text_reader {
	/* Optional. Runs on several blocks at once; `worker` tells them apart. */
	bool (*prepare)(void *context, struct text *text, int worker);
	/* Runs on one block at a time, in order, and next for the same worker after `prepare`. */
	bool (*consume)(void *context, struct text *text, int worker);
	void *context;
};

/* Passes on everything from `offset` to the end, and reports progress if it is the main file. */
bool text_read(struct import *import, const struct source *source, uint64_t offset,
	       const struct text_reader *reader);

/* Loads the block at `offset` into a text whose source and error are set. */
bool text_load(struct text *text, uint64_t offset);
void text_finish(struct text *text);

static inline uint64_t text_offset(const struct text *text, const char *at)
{
	return text->offset + (uint64_t)(MIN(at, text->end) - text->start);
}

#define TEXT_FAIL(text, at, ...) \
	FAIL_AT_LINE((text)->source, text_offset(text, at), (text)->error, __VA_ARGS__)

/* Sets the error to say what should have come next, and what did. */
void text_complain(struct text *text, const char *expected);

#define TEXT_EXPECTED(text, expected) (text_complain(text, expected), false)

static inline bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline bool is_line_end(char c)
{
	return c == '\n' || c == '\r';
}

/* If a backslash at `at` joins two lines, where the second starts. Otherwise NULL. */
const char *text_after_join(const char *at);

static inline bool ends_word(const char *at)
{
	return is_blank(*at) || is_line_end(*at) || (*at == '\\' && text_after_join(at));
}

/* Moves to the next word of the line. False if there is none. */
static inline bool text_has_word(struct text *text)
{
	const char *at = text->at, *joined;

	for (;; at = joined) {
		while (is_blank(*at))
			at++;
		if (*at != '\\' || !(joined = text_after_join(at)))
			break;
	}
	text->at = at;
	return !is_line_end(*at) && *at != '#';
}

static inline void text_skip_line(struct text *text)
{
	while (!is_line_end(*text->at))
		text->at++;
}

/* From the start or the end of a line, moves to the next word. False at the end of the block. */
static inline bool text_next_line(struct text *text)
{
	for (; text->at < text->end; text->at++) {
		if (text_has_word(text))
			return true;
		text_skip_line(text);
	}
	return false;
}

/* Empty if the line has no more. */
static inline struct word text_word(struct text *text)
{
	bool found = text_has_word(text);
	const char *start = text->at, *at = start;

	while (found && !ends_word(at))
		at++;
	text->at = at;
	return (struct word){ start, (size_t)(at - start) };
}

/* The rest of the line, without the blanks around it. */
struct word text_rest(struct text *text);
/* The same, less the quotes around it or a comment after it. */
struct word text_file_name(struct text *text);

static inline bool text_number(struct text *text, double *value)
{
	const char *end = text_has_word(text) ? decimal_parse(text->at, value) : NULL;

	if (!end || !ends_word(end))
		return TEXT_EXPECTED(text, "a number");
	text->at = end;
	return true;
}

/* Three numbers that are fit to be coordinates. */
bool text_position(struct text *text, struct vec3 *position);

/* In any letter case. `keyword` is in lower case. */
static inline bool word_is(struct word word, const char *keyword)
{
	for (size_t i = 0; i < word.length; i++) {
		int letter = (unsigned char)word.start[i];

		if (!keyword[i] ||
		    (letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter) != keyword[i])
			return false;
	}
	return !keyword[word.length];
}

/* The caller frees the result. */
char *word_copy(struct word word);
