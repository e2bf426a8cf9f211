#include "import/vtk/cursor.h"

#include <string.h>

/* Words are counted in runs of this many bytes, in a loop that becomes vector code. */
#define RUN 128

const uint8_t *cursor_look_ahead(struct cursor *cursor, size_t *size)
{
	uint64_t offset = cursor->offset, end = cursor->source->size;
	struct error ignored;

	if (offset - cursor->window_offset >= cursor->window_size) {
		cursor->window_offset = offset;
		cursor->window_size = (size_t)MIN(sizeof(cursor->window), end - MIN(offset, end));
		if (!source_read(cursor->source, offset, cursor->window, cursor->window_size,
				 &ignored))
			cursor->window_size = 0;
	}
	*size = cursor->window_size - (size_t)(offset - cursor->window_offset);
	return cursor->window + (offset - cursor->window_offset);
}

int cursor_peek(struct cursor *cursor)
{
	size_t size;
	const uint8_t *bytes = cursor_look_ahead(cursor, &size);

	return size > 0 ? *bytes : CURSOR_END;
}

bool cursor_find(struct cursor *cursor, char byte)
{
	for (;;) {
		size_t size;
		const uint8_t *bytes = cursor_look_ahead(cursor, &size),
			      *found = memchr(bytes, byte, size);

		cursor->offset += found ? (size_t)(found - bytes) : size;
		if (found || size == 0)
			return found != NULL;
	}
}

void cursor_skip_space(struct cursor *cursor)
{
	for (int c; (c = cursor_peek(cursor)) != CURSOR_END && c <= ' ';)
		cursor->offset++;
}

void cursor_skip_line(struct cursor *cursor)
{
	int c = 0;

	while (c != '\n' && c != '\r' && (c = cursor_peek(cursor)) != CURSOR_END)
		cursor->offset++;
	if (c == '\r' && cursor_peek(cursor) == '\n')
		cursor->offset++;
}

bool cursor_line_has_more(struct cursor *cursor)
{
	int c;

	while ((c = cursor_peek(cursor)) == ' ' || c == '\t')
		cursor->offset++;
	return c != '\n' && c != '\r' && c != CURSOR_END;
}

struct token cursor_word(struct cursor *cursor)
{
	cursor_skip_space(cursor);

	struct token token = { .offset = cursor->offset };

	for (size_t length = 0; cursor_peek(cursor) > ' '; cursor->offset++) {
		if (length + 1 < sizeof(token.text))
			token.text[length++] = (char)cursor_peek(cursor);
	}
	return token;
}

static unsigned count_word_ends(const uint8_t bytes[RUN + 1])
{
	uint8_t count = 0;

	for (int i = 0; i < RUN; i++)
		count += (uint8_t)((bytes[i] > ' ') & (bytes[i + 1] <= ' '));
	return count;
}

uint64_t cursor_skip_words(struct cursor *cursor, uint64_t count)
{
	uint64_t done = 0;

	while (done < count) {
		size_t size;
		const uint8_t *bytes = cursor_look_ahead(cursor, &size);

		for (; size > RUN && count - done > RUN; size -= RUN, bytes += RUN) {
			done += count_word_ends(bytes);
			cursor->offset += RUN;
		}
		if (!*cursor_word(cursor).text)
			break;
		done++;
	}
	return done;
}
