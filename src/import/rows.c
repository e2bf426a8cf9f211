#include "import/rows.h"

#include <stdalign.h>

#include "base/parallel.h"

struct line {
	uint32_t start, count;
};

/* Aligned, so that workers share no cache line. */
struct block {
	alignas(64) ARRAY(double) values;
	ARRAY(struct line) lines;
};

struct rows {
	struct block blocks[PARALLEL_MAX_WORKERS];
	const struct row_reader *reader;
};

static bool is_sign(char c)
{
	return c == '-' || c == '+';
}

/* Moves on to the next field. Returns the value if it was all that this one held. */
static double end_field(struct text *text, double value)
{
	for (; !is_line_end(*text->at) && *text->at != ROW_SEPARATOR; text->at++) {
		if (*text->at == '#' && !isnan(value))
			return value;
		if (!is_blank(*text->at))
			value = NAN;
	}
	text->at += *text->at == ROW_SEPARATOR;
	return value;
}

static inline double next_value(struct text *text, enum row_syntax syntax)
{
	double value;
	const char *end = decimal_parse(text->at, &value);

	if (syntax == ROW_FIELDS) {
		text->at = end ? end : text->at;
		return end_field(text, end ? value : NAN);
	}
	if (end && (ends_word(end) || *end == '#' || (syntax == ROW_TOUCHING && is_sign(*end)))) {
		text->at = end;
		return value;
	}
	text_word(text);
	return NAN;
}

double row_next_value(struct text *text, enum row_syntax syntax)
{
	return next_value(text, syntax);
}

static bool parse_block(void *context, struct text *text, int worker)
{
	struct rows *rows = context;
	const struct row_reader *reader = rows->reader;
	struct block *block = &rows->blocks[worker];

	if (reader->tidy)
		reader->tidy(reader->context, text->buffer.items, text->end);
	block->values.count = block->lines.count = 0;
	while (text_next_line(text)) {
		struct line line = { .start = (uint32_t)(text->at - text->start) };

		for (; text_has_word(text); line.count++)
			ARRAY_PUSH(&block->values, next_value(text, reader->syntax));
		ARRAY_PUSH(&block->lines, line);
	}
	return true;
}

static bool hand_over(void *context, struct text *text, int worker)
{
	const struct rows *rows = context;
	const struct row_reader *reader = rows->reader;
	struct row row = { .values = rows->blocks[worker].values.items,
			   .text = text,
			   .syntax = reader->syntax };

	ARRAY_FOR_EACH (line, &rows->blocks[worker].lines) {
		row.start = text->start + line->start;
		row.count = line->count;
		if (!reader->take(reader->context, &row))
			return false;
		row.values += row.count;
	}
	if (reader->flush)
		reader->flush(reader->context);
	return true;
}

bool rows_read(struct import *import, uint64_t offset, const struct row_reader *reader)
{
	struct rows rows = { .reader = reader };
	bool ok = text_read(import, &import->source, offset,
			    &(struct text_reader){ parse_block, hand_over, &rows });

	for (size_t i = 0; i < ARRAY_LENGTH(rows.blocks); i++) {
		ARRAY_FINISH(&rows.blocks[i].values);
		ARRAY_FINISH(&rows.blocks[i].lines);
	}
	return ok;
}

bool row_expected(const struct row *row, size_t column, const char *expected)
{
	struct text *text = row->text;

	text->at = row->start;
	for (size_t i = 0; i < column && text_has_word(text); i++)
		next_value(text, row->syntax);
	if (!text_has_word(text))
		return TEXT_EXPECTED(text, expected);

	char *start = text->buffer.items + (text->at - text->start);
	struct word found = { start,
			      strcspn(start, row->syntax == ROW_FIELDS ? ";\r\n" : " \t\r\n") };

	while (found.length > 0 && is_blank(start[found.length - 1]))
		found.length--;
	/* It is quoted as the file has it, not as it was tidied. */
	source_read(text->source, text_offset(text, start), start, found.length, text->error);
	if (row->syntax != ROW_FIELDS)
		return TEXT_EXPECTED(text, expected);
	return TEXT_FAIL(text, start, "expected %s, but found \"%.*s\"", expected,
			 WORD_QUOTED(found));
}

bool row_check_numbers(const struct row *row)
{
	bool any_nan = false;
	double value;

	for (size_t i = 0; i < row->count; i++)
		any_nan |= isnan(row->values[i]);
	row->text->at = row->start;
	while (any_nan && text_has_word(row->text)) {
		if (!text_number(row->text, &value))
			return false;
	}
	return true;
}
