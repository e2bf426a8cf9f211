/* A place in a file that mixes text with binary data. Moving it costs nothing. */
#pragma once

#include "import/source.h"

#define CURSOR_END (-1)

/* Set the source and the offset, and zero the rest. A file that cannot be read seems to end. */
struct cursor {
	const struct source *source;
	uint64_t offset;
	uint64_t window_offset;
	size_t window_size;
	uint8_t window[16384];
};

/* One word, cut short if need be, and its place. */
struct token {
	char text[256];
	uint64_t offset;
};

/* Some of the bytes from the cursor on. None at the end of the file. */
const uint8_t *cursor_look_ahead(struct cursor *cursor, size_t *size);
int cursor_peek(struct cursor *cursor);
/* Moves to the next `byte`. False if there is none. */
bool cursor_find(struct cursor *cursor, char byte);
void cursor_skip_space(struct cursor *cursor);
/* Moves to the start of the next line. */
void cursor_skip_line(struct cursor *cursor);
/* Moves past blanks, and says whether the line goes on. */
bool cursor_line_has_more(struct cursor *cursor);
/* The next word, on whichever line. Empty at the end of the file. */
struct token cursor_word(struct cursor *cursor);
/* Moves past `count` words, quickly, and returns how many there were. */
uint64_t cursor_skip_words(struct cursor *cursor, uint64_t count);
