#include "import/numbers.h"

#include <pthread.h>
#include <stdalign.h>

#include "base/parallel.h"
#include "import/cursor.h"
#include "import/text.h"

/* A thread's share at one time. At most widths it is a whole number of VTK's 32 KiB blocks. */
#define BATCH_NUMBERS 49152
/* What is converted at one time stays in the nearest cache. */
#define NUMBERS_AT_ONCE 3072

struct job {
	struct import *import;
	const struct numbers *numbers;
	const char *(*take)(void *context, struct tuples tuples);
	void *context;

	size_t batch_tuples;
	struct payload payload;
	ARRAY(uint64_t) starts; /* Of each batch of text, and then the end. */
	struct {
		alignas(64) struct payload_scratch scratch;
	} workers[PARALLEL_MAX_WORKERS];

	pthread_mutex_t lock;
	atomic_size_t failed_batch; /* The earliest, so that the message is always the same. */
	bool error_has_place;
};

bool numbers_blame(struct import *import, const struct numbers *numbers)
{
	if (numbers->is_text)
		source_blame_line(&import->source, numbers->offset, import->error);
	else
		source_blame_byte(&import->source, numbers->offset, import->error);
	return false;
}

static void fail(struct job *job, size_t batch, const struct error *error, bool has_place)
{
	pthread_mutex_lock(&job->lock);
	if (batch < job->failed_batch) {
		job->failed_batch = batch;
		job->error_has_place = has_place;
		*job->import->error = *error;
	}
	pthread_mutex_unlock(&job->lock);
}

static bool parse_numbers(struct text *text, double *values, size_t count)
{
	const char *at = text->at;

	for (size_t i = 0; i < count; i++) {
		while (at < text->end && (unsigned char)*at <= ' ')
			at++;

		const char *end = decimal_parse(at, &values[i]);

		if (!end || ((unsigned char)*end > ' ' && *end != '<')) {
			text->at = at;
			return TEXT_EXPECTED(text, "a number");
		}
		at = end;
	}
	text->at = at;
	return true;
}

static bool load_text(const struct job *job, size_t batch, struct payload_scratch *scratch,
		      struct text *text)
{
	size_t size = (size_t)(job->starts.items[batch + 1] - job->starts.items[batch]);

	ARRAY_RESIZE(&scratch->text, size + 3);
	memcpy(scratch->text.items + size, "\n\n", 3);
	text->at = text->start = (const char *)scratch->text.items;
	text->end = text->start + size;
	text->offset = job->starts.items[batch];
	return source_read(text->source, text->offset, scratch->text.items, size, text->error);
}

/* Returns a fault that has no place yet. One in text sets the text's error, and gives "". */
static const char *read_batch(const struct job *job, size_t batch, struct payload_scratch *scratch,
			      struct text *text)
{
	const struct numbers *numbers = job->numbers;
	size_t width = numbers->width, size = scalar_size(numbers->type);
	size_t first = batch * job->batch_tuples;
	size_t end = MIN(first + job->batch_tuples, numbers->count);
	struct scalars from = { NULL, size, numbers->type, numbers->packing.big_endian };
	double values[NUMBERS_AT_ONCE];
	const char *fault = NULL;

	if (numbers->is_text && !load_text(job, batch, scratch, text))
		return "";
	if (!numbers->is_text &&
	    !(from.bytes = payload_read(&job->payload, (uint64_t)first * width * size,
					(end - first) * width * size, scratch)))
		return "the array's data are damaged";
	for (size_t count; first < end && !fault; first += count) {
		count = MIN(end - first, NUMBERS_AT_ONCE / width);
		if (from.bytes) {
			scalars_read(from, count * width, values, 1);
			from.bytes += count * width * size;
		} else if (!parse_numbers(text, values, count * width)) {
			return "";
		}
		fault = job->take(job->context, (struct tuples){ values, first, count });
	}
	return fault;
}

static void run_batch(struct job *job, size_t batch, int worker)
{
	struct error error;
	struct text text = { .source = &job->import->source, .error = &error };
	const char *fault = batch < job->failed_batch
				    ? read_batch(job, batch, &job->workers[worker].scratch, &text)
				    : NULL;

	if (fault && *fault)
		error_set(&error, "%s", fault);
	if (fault)
		fail(job, batch, &error, !*fault);
}

static void run_later_batch(void *context, struct parallel_range range)
{
	run_batch(context, range.begin + 1, range.worker);
}

static bool find_batches(struct job *job)
{
	const struct numbers *numbers = job->numbers;
	struct cursor cursor = { .source = &job->import->source, .offset = numbers->offset };

	ARRAY_PUSH(&job->starts, cursor.offset);
	for (size_t first = 0; first < numbers->count; first += job->batch_tuples) {
		size_t count = MIN(job->batch_tuples, numbers->count - first) * numbers->width;
		bool whole = cursor_skip_words(&cursor, count) == count;

		if (cursor.offset - job->starts.items[job->starts.count - 1] > TEXT_MAX_LINE)
			return FAIL(job->import->error, "the array is mostly not numbers");
		ARRAY_PUSH(&job->starts, cursor.offset);
		/* Parsing it will fail, and say where. */
		if (!whole)
			break;
	}
	return true;
}

static bool open_payload(struct job *job)
{
	const struct numbers *numbers = job->numbers;
	size_t tuple_size = numbers->width * scalar_size(numbers->type);

	if (!payload_init(&job->payload, &job->import->source, numbers->offset, numbers->packing,
			  (uint64_t)numbers->count * tuple_size, job->import->error))
		return false;
	/* A block is expanded whole, for each batch that has a part of it. */
	job->batch_tuples = MAX(job->batch_tuples, (size_t)(job->payload.block_size / tuple_size));
	return true;
}

static bool run_job(struct job *job)
{
	const struct numbers *numbers = job->numbers;

	if (!(numbers->is_text ? find_batches(job) : open_payload(job)))
		return false;

	size_t batches = numbers->is_text ? job->starts.count - 1
					  : (numbers->count - 1) / job->batch_tuples + 1;

	run_batch(job, 0, 0);
	parallel_for(batches - 1, 1, run_later_batch, job);
	return job->failed_batch == SIZE_MAX;
}

bool numbers_read(struct import *import, const struct numbers *numbers,
		  const char *(*take)(void *context, struct tuples tuples), void *context)
{
	if (numbers->count == 0)
		return true;

	struct job job = { import,
			   numbers,
			   take,
			   context,
			   .batch_tuples = BATCH_NUMBERS / numbers->width,
			   .lock = PTHREAD_MUTEX_INITIALIZER,
			   .failed_batch = SIZE_MAX };
	bool ok = run_job(&job);

	if (!ok && !job.error_has_place)
		numbers_blame(import, numbers);
	payload_finish(&job.payload);
	ARRAY_FINISH(&job.starts);
	for (size_t i = 0; i < ARRAY_LENGTH(job.workers); i++)
		payload_scratch_finish(&job.workers[i].scratch);
	return ok;
}
