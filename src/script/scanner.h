/* The words of the language. A text must be followed by a zero byte. */
#pragma once

#include "base/error.h"
#include "script/value.h"

struct scanner {
	const char *start, *at, *end;
};

struct span {
	const char *start;
	size_t length;
};

/* Both count from 1. A column is a character. */
struct text_place {
	size_t line, column;
};

/* Passes white space and comments, except one that is not closed. Gives what is next. */
char scan_space(struct scanner *scanner);
/* The same between statements, where `!` too begins a comment and a stray `;` means nothing. */
char scan_to_statement(struct scanner *scanner);
/* Empty if no name is next. */
struct span scan_name(struct scanner *scanner);
/* On failure, these leave the scanner at the fault. */
bool scan_number(struct scanner *scanner, struct value *number, struct error *error);
bool scan_string(struct scanner *scanner, struct value *text, struct error *error);
/* Words what is next, as not being what was `expected`. Always false. */
bool scan_refuse(const struct scanner *scanner, const char *expected, struct error *error);

/* Finds where statements end in text that arrives in pieces. Zero it for each statement. */
struct framer {
	size_t passed, groups;
	bool in_statement;
};

/* The length of the first statement or group, with what comes before it. 0 if it is not whole. */
size_t frame_statement(struct framer *framer, const char *text, size_t length);

/* Where one is after `length` bytes of text. */
struct text_place place_after(struct text_place place, const char *text, size_t length);
/* Puts "PATH:LINE:COLUMN: " before the message, for an offset in a text that begins at `place`. */
void place_blame(struct error *error, const char *path, struct text_place place, const char *text,
		 size_t offset);
bool is_plain_name(const char *name);
/* The bytes in the first character, or 0 if they are not UTF-8. */
size_t utf8_length(const char *text);

static inline bool span_is(struct span span, const char *text)
{
	return strncmp(text, span.start, span.length) == 0 && text[span.length] == '\0';
}

static inline struct span span_of(const char *text)
{
	return (struct span){ text, strlen(text) };
}

/* For "%.*s". */
#define SPAN_SHOWN(span) (int)MIN((span).length, 80), (span).start
