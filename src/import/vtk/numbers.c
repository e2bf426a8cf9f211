#include "import/vtk/numbers.h"

#include <pthread.h>
#include <stdalign.h>

#include "base/parallel.h"
#include "import/rows.h"
#include "import/vtk/cursor.h"

/* A thread's share at one time. At most widths it is a whole number of VTK's 32 KiB blocks. */
#define BATCH_NUMBERS 49152
/* Data that are not in blocks are read in pieces of this size, into one small buffer. */
#define PIECE_BYTES ((size_t)32 << 10)
/* What is converted at one time stays in the nearest cache. */
#define NUMBERS_AT_ONCE 3072

#define BAD_INDEX "an index in this array is negative, fractional or too large"

struct worker {
	alignas(64) struct payload_scratch scratch;
	uint32_t highest; /* Of the indices. */
};

struct job {
	struct import *import;
	const struct numbers *numbers;
	const char *(*take)(void *context, struct tuples tuples);
	void *context;
	uint32_t *indices; /* In place of `take`. */
	uint32_t highest;

	size_t batch_tuples, batches_done;
	struct payload payload;
	ARRAY(uint64_t) starts; /* Of each batch of text, and then the end. */
	struct worker workers[PARALLEL_MAX_WORKERS];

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

static const char *hand_over(const struct job *job, struct worker *worker, struct tuples tuples)
{
	if (job->take)
		return job->take(job->context, tuples);
	for (size_t i = 0; i < tuples.count; i++) {
		if (!is_index(tuples.values[i], UINT32_MAX))
			return BAD_INDEX;
		job->indices[tuples.first + i] = (uint32_t)tuples.values[i];
		worker->highest = MAX(worker->highest, (uint32_t)tuples.values[i]);
	}
	return NULL;
}

/* These return NULL, or a fault that has no place yet, or "" if the text's error is set. */
static const char *read_text(const struct job *job, struct worker *worker, struct text *text,
			     size_t first, size_t end)
{
	size_t width = job->numbers->width;
	double values[NUMBERS_AT_ONCE] = { 0 };
	const char *fault = NULL;

	if (!load_text(job, first / job->batch_tuples, &worker->scratch, text))
		return "";
	for (size_t count; first < end && !fault; first += count) {
		count = MIN(end - first, NUMBERS_AT_ONCE / width);
		if (!parse_numbers(text, values, count * width))
			return "";
		fault = hand_over(job, worker, (struct tuples){ values, first, count });
	}
	return fault;
}

static const char *read_piece(const struct job *job, struct worker *worker, size_t first,
			      size_t end)
{
	const struct numbers *numbers = job->numbers;
	size_t width = numbers->width, size = scalar_size(numbers->type);
	struct scalars from = { payload_read(&job->payload, (uint64_t)first * width * size,
					     (end - first) * width * size, &worker->scratch),
				size, numbers->type, numbers->packing.big_endian };
	double values[NUMBERS_AT_ONCE];
	const char *fault = NULL;

	if (!from.bytes)
		return "the array's data are damaged";
	if (!job->take && !scalar_is_real(numbers->type)) {
		if (!scalars_read_indices(from, end - first, job->indices + first))
			return BAD_INDEX;

		uint32_t highest = indices_highest(job->indices + first, end - first);

		worker->highest = MAX(worker->highest, highest);
		return NULL;
	}
	for (size_t count; first < end && !fault; first += count) {
		count = MIN(end - first, NUMBERS_AT_ONCE / width);
		scalars_read(from, count * width, values, 1);
		from.bytes += count * width * size;
		fault = hand_over(job, worker, (struct tuples){ values, first, count });
	}
	return fault;
}

static const char *read_binary(const struct job *job, struct worker *worker, size_t first,
			       size_t end)
{
	size_t tuple_size = job->numbers->width * scalar_size(job->numbers->type);
	size_t step = job->numbers->packing.codec ? end - first : PIECE_BYTES / tuple_size;
	const char *fault = NULL;

	for (; first < end && !fault; first += step)
		fault = read_piece(job, worker, first, MIN(first + step, end));
	return fault;
}

static void run_batch(void *context, struct parallel_range range)
{
	struct job *job = context;
	struct worker *worker = &job->workers[range.worker];
	size_t batch = job->batches_done + range.begin, first = batch * job->batch_tuples;
	size_t end = MIN(first + job->batch_tuples, job->numbers->count);
	struct error error;
	struct text text = { .source = &job->import->source, .error = &error };

	if (batch > job->failed_batch)
		return;

	const char *fault = job->numbers->is_text ? read_text(job, worker, &text, first, end)
						  : read_binary(job, worker, first, end);

	if (fault && *fault)
		error_set(&error, "%s", fault);
	if (fault)
		fail(job, batch, &error, !*fault);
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

	/* A taker gets the first batch alone. */
	if (job->take) {
		parallel_for(1, 1, run_batch, job);
		job->batches_done = 1;
	}
	parallel_for(batches - job->batches_done, 1, run_batch, job);
	return job->failed_batch == SIZE_MAX;
}

static bool read_all(struct job *job)
{
	if (job->numbers->count == 0)
		return true;
	job->batch_tuples = BATCH_NUMBERS / job->numbers->width;
	job->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
	job->failed_batch = SIZE_MAX;

	bool ok = run_job(job);

	if (!ok && !job->error_has_place)
		numbers_blame(job->import, job->numbers);
	payload_finish(&job->payload);
	ARRAY_FINISH(&job->starts);
	for (size_t i = 0; i < ARRAY_LENGTH(job->workers); i++) {
		job->highest = MAX(job->highest, job->workers[i].highest);
		payload_scratch_finish(&job->workers[i].scratch);
	}
	return ok;
}

bool numbers_read(struct import *import, const struct numbers *numbers,
		  const char *(*take)(void *context, struct tuples tuples), void *context)
{
	return read_all(&(struct job){ import, numbers, take, .context = context });
}

const char *numbers_take_doubles(void *doubles, struct tuples tuples)
{
	memcpy((double *)doubles + tuples.first, tuples.values, tuples.count * sizeof(double));
	return NULL;
}

bool numbers_read_indices(struct import *import, const struct numbers *numbers, uint32_t *indices,
			  uint32_t *highest)
{
	struct job job = { import, .numbers = numbers };

	job.indices = indices;

	bool ok = read_all(&job);

	*highest = job.highest;
	return ok;
}
