#include "import/text.h"

#include <pthread.h>
#include <string.h>

#include "base/parallel.h"
#include "import/vertices.h"

/* A small file gets small blocks, so that it fills fewer fresh pages and still uses every core. */
#define SMALL_FILE (8 * SOURCE_BLOCK_SIZE)
#define SMALL_BLOCK (SOURCE_BLOCK_SIZE / 8)

/* Workers take turns to load a block, prepare theirs at once, then take turns to consume. */
struct pipeline {
	struct import *import;
	const struct source *source;
	const struct text_reader *reader;
	size_t block_size;

	pthread_mutex_t loading;
	uint64_t offset;
	size_t loaded;

	pthread_mutex_t consuming;
	pthread_cond_t turn_ended;
	size_t consumed;
	atomic_bool failed;
};

/* How many bytes are whole lines that nothing further is joined to. */
static size_t whole_lines(const char *bytes, size_t size)
{
	size_t length = 0;

	while (size-- > 0) {
		if (is_line_end(bytes[size]))
			length = MAX(length, size + 1);
		else if (bytes[size] == '\\')
			length = 0;
		else if (length > 0 && !is_blank(bytes[size]))
			break;
	}
	return length;
}

static bool skip_byte_order_mark(struct text *text)
{
	if (memcmp(text->start, "\xff\xfe", 2) == 0 || memcmp(text->start, "\xfe\xff", 2) == 0) {
		error_set(text->error, "%s:1:1: the text is in UTF-16", text->source->path);
		error_set_remedy(text->error, "save it as UTF-8");
		return false;
	}
	if (memcmp(text->start, "\xef\xbb\xbf", 3) == 0)
		text->at += 3;
	return true;
}

static bool load_block(struct text *text, uint64_t offset, size_t block_size)
{
	static const char ending[] = "\n\n";
	uint64_t left = text->source->size - offset;
	size_t length = 0;

	for (size_t size = block_size; length == 0; size *= 2) {
		if (size > TEXT_MAX_LINE)
			return FAIL_AT_LINE(text->source, offset, text->error,
					    "the line is longer than %zu MiB, which is the limit",
					    TEXT_MAX_LINE >> 20);
		length = (size_t)MIN(size, left);
		ARRAY_RESIZE(&text->buffer, length + sizeof(ending));
		if (!source_read(text->source, offset, text->buffer.items, length, text->error))
			return false;
		if (length == left)
			break;
		length = whole_lines(text->buffer.items, length);
	}
	memcpy(text->buffer.items + length, ending, sizeof(ending));
	text->at = text->start = text->buffer.items;
	text->end = text->start + length;
	text->offset = offset;
	return offset > 0 || skip_byte_order_mark(text);
}

bool text_load(struct text *text, uint64_t offset)
{
	return load_block(text, offset, SOURCE_BLOCK_SIZE);
}

void text_finish(struct text *text)
{
	ARRAY_FINISH(&text->buffer);
}

/* False if nothing is left. Otherwise the caller must take its turn, even if *ok is false. */
static bool take_block(struct pipeline *pipeline, struct text *text, size_t *turn, bool *ok)
{
	pthread_mutex_lock(&pipeline->loading);

	bool any = pipeline->offset < pipeline->source->size && !pipeline->failed;

	if (any) {
		*turn = pipeline->loaded++;
		*ok = load_block(text, pipeline->offset, pipeline->block_size);
		pipeline->offset = *ok ? text_offset(text, text->end) : pipeline->source->size;
	}
	pthread_mutex_unlock(&pipeline->loading);
	return any;
}

static bool consume_block(struct pipeline *pipeline, struct text *text, int worker, bool prepared)
{
	struct import *import = pipeline->import;

	if (!prepared || !pipeline->reader->consume(pipeline->reader->context, text, worker)) {
		*import->error = *text->error;
		return false;
	}
	return pipeline->source != &import->source ||
	       import_progress(import,
			       (double)text_offset(text, text->end) / (double)import->source.size);
}

static void run_worker(void *context, struct parallel_range range)
{
	struct pipeline *pipeline = context;
	const struct text_reader *reader = pipeline->reader;
	struct error error;
	struct text text = { .source = pipeline->source, .error = &error };
	size_t turn;
	bool ok;

	while (take_block(pipeline, &text, &turn, &ok)) {
		ok = ok &&
		     (!reader->prepare || reader->prepare(reader->context, &text, range.worker));

		pthread_mutex_lock(&pipeline->consuming);
		while (pipeline->consumed != turn)
			pthread_cond_wait(&pipeline->turn_ended, &pipeline->consuming);
		if (!pipeline->failed && !consume_block(pipeline, &text, range.worker, ok))
			pipeline->failed = true;
		pipeline->consumed++;
		pthread_cond_broadcast(&pipeline->turn_ended);
		pthread_mutex_unlock(&pipeline->consuming);
	}
	text_finish(&text);
}

bool text_read(struct import *import, const struct source *source, uint64_t offset,
	       const struct text_reader *reader)
{
	struct pipeline pipeline = {
		.import = import,
		.source = source,
		.reader = reader,
		.block_size = source->size < SMALL_FILE ? SMALL_BLOCK : SOURCE_BLOCK_SIZE,
		.offset = offset,
		.loading = PTHREAD_MUTEX_INITIALIZER,
		.consuming = PTHREAD_MUTEX_INITIALIZER,
		.turn_ended = PTHREAD_COND_INITIALIZER,
	};
	size_t blocks = (size_t)(source->size / pipeline.block_size) + 1;

	parallel_for(reader->prepare ? MIN(blocks, PARALLEL_MAX_WORKERS) : 1, 1, run_worker,
		     &pipeline);
	return !pipeline.failed;
}

void text_complain(struct text *text, const char *expected)
{
	struct word found = text_word(text);

	if (found.length == 0)
		error_set(text->error, "expected %s, but the %s ends", expected,
			  found.start < text->end ? "line" : "file");
	else if (memchr(found.start, '\0', found.length))
		error_set(text->error, "expected %s, but found binary data", expected);
	else
		error_set(text->error, "expected %s, but found \"%.*s\"", expected,
			  WORD_QUOTED(found));
	source_blame_line(text->source, text_offset(text, found.start), text->error);
}

const char *text_after_join(const char *at)
{
	do
		at++;
	while (is_blank(*at));
	if (!is_line_end(*at))
		return NULL;
	return at + (at[0] == '\r' && at[1] == '\n' ? 2 : 1);
}

struct word text_rest(struct text *text)
{
	text_has_word(text);

	struct word rest = { text->at, 0 };

	text_skip_line(text);
	rest.length = (size_t)(text->at - rest.start);
	while (rest.length > 0 && is_blank(rest.start[rest.length - 1]))
		rest.length--;
	return rest;
}

struct word text_file_name(struct text *text)
{
	struct word name = text_rest(text);
	const char *end = NULL;

	if (name.length > 1 && (name.start[0] == '"' || name.start[0] == '\''))
		end = memchr(name.start + 1, name.start[0], name.length - 1);
	if (end)
		return (struct word){ name.start + 1, (size_t)(end - name.start - 1) };
	for (size_t i = 0; i < name.length; i++) {
		if (name.start[i] == '#' &&
		    (i == 0 ? is_blank(name.start[1])
			    : is_blank(name.start[i - 1]) && memchr(name.start, '.', i)))
			name.length = i;
	}
	while (name.length > 0 && is_blank(name.start[name.length - 1]))
		name.length--;
	return name;
}

bool text_position(struct text *text, struct vec3 *position)
{
	double values[3];

	for (int i = 0; i < 3; i++) {
		text_has_word(text);

		const char *start = text->at;

		if (!text_number(text, &values[i]))
			return false;
		if (!is_coordinate(values[i]))
			return TEXT_FAIL(text, start, BAD_COORDINATE);
	}
	*position = (struct vec3){ values[0], values[1], values[2] };
	return true;
}

char *word_copy(struct word word)
{
	char *copy = alloc_zeroed(word.length + 1, 1);

	return memcpy(copy, word.start, word.length);
}
