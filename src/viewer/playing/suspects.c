/*
 * A record is a file named for the model and the ordeal. Its first byte counts the attempts that
 * did not end. Then come the model's files: for each, a state in hex, a space, a path and a NUL.
 */
#include "viewer/playing/suspects.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"

/* A model on show gets one more, since it is there for every death that has another cause. */
static const struct {
	const char *extension, *activity, *goal, *refusal;
	int max_attempts;
} ordeals[ORDEAL_COUNT] = {
	[ORDEAL_LOAD] = { "load", "loading it", "loaded", "skipped", 2 },
	[ORDEAL_SHOW] = { "show", "showing it", "shown", "skipped", 3 },
	[ORDEAL_PAINT] = { "paint", "painting the slide", "painted",
			   "its words or backdrop are left out", 2 },
};

struct attempt {
	FILE *record; /* NULL unless it is under way. */
	char *path, *model;
	uint64_t start_us;
	bool is_repeat;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t attempt_ended = PTHREAD_COND_INITIALIZER;
static char *records_folder;
static struct attempt attempts[ORDEAL_COUNT];

static char *record_path(const char *model, enum ordeal ordeal)
{
	return alloc_format("%s/.%016" PRIx64 ".%s", records_folder,
			    hash_bytes(model, strlen(model)), ordeals[ordeal].extension);
}

/* Returns how many attempts have failed with the files as they are now. */
static int read_record(const char *model, enum ordeal ordeal, struct stamps *stamps)
{
	char *path = record_path(model, ordeal), *entry = NULL;
	FILE *record = fopen(path, "re");
	int count = record ? fgetc(record) : 0;

	for (size_t size = 0; record && getdelim(&entry, &size, '\0', record) > 0;) {
		char *rest;
		uint64_t state = strtoull(entry, &rest, 16);

		if (*rest == ' ')
			ARRAY_PUSH(&stamps->all, (struct stamp){ alloc_string(rest + 1), state });
	}
	if (record)
		fclose(record);
	free(entry);
	free(path);
	return stamps->all.count == 0 || stamps_are_stale(stamps) ? 0 : count;
}

static void write_stamp(FILE *record, const struct stamp *stamp)
{
	fprintf(record, "%" PRIx64 " %s%c", stamp->state, stamp->path, '\0');
	fflush(record);
}

static void end_attempt(struct attempt *attempt, bool is_cleared)
{
	if (attempt->record)
		fclose(attempt->record);
	if (attempt->record && is_cleared)
		unlink(attempt->path);
	free(attempt->path);
	free(attempt->model);
	*attempt = (struct attempt){ 0 };
	pthread_cond_broadcast(&attempt_ended);
}

/* The two run on threads of their own, and a second death must not be blamed on both. */
static bool must_wait(enum ordeal ordeal, bool is_repeat)
{
	const struct attempt *other = &attempts[ordeal == ORDEAL_LOAD ? ORDEAL_PAINT : ORDEAL_LOAD];

	return ordeal != ORDEAL_SHOW && other->record && (is_repeat || other->is_repeat);
}

static void begin_attempt(enum ordeal ordeal, const struct stamps *stamps)
{
	const char *model = stamps->all.items[0].path;
	struct attempt *attempt = &attempts[ordeal];
	struct stamps old = { 0 };
	int count = read_record(model, ordeal, &old);

	stamps_finish(&old);
	while (must_wait(ordeal, count > 0))
		pthread_cond_wait(&attempt_ended, &lock);
	if (!records_folder)
		return;
	if (count > 0)
		log_message("%s: the last run ended while %s; trying again", model,
			    ordeals[ordeal].activity);
	*attempt = (struct attempt){ NULL, record_path(model, ordeal), alloc_string(model),
				     clock_now_us(), count > 0 };
	attempt->record = fopen(attempt->path, "we");
	if (!attempt->record)
		return;
	fputc(count + 1, attempt->record);
	ARRAY_FOR_EACH (stamp, &stamps->all)
		write_stamp(attempt->record, stamp);
}

void suspects_open(const char *folder)
{
	pthread_mutex_lock(&lock);
	records_folder = alloc_string(folder);
	pthread_mutex_unlock(&lock);
}

static void clear_all(void)
{
	for (enum ordeal ordeal = 0; ordeal < ORDEAL_COUNT; ordeal++)
		end_attempt(&attempts[ordeal], true);
	free(records_folder);
	records_folder = NULL;
}

void suspects_close(void)
{
	pthread_mutex_lock(&lock);
	clear_all();
	pthread_mutex_unlock(&lock);
}

static bool admit(enum ordeal ordeal, const char *model, struct stamps *stamps, struct error *error)
{
	struct stamps files = { 0 };

	pthread_mutex_lock(&lock);

	bool is_admitted = !records_folder ||
			   read_record(model, ordeal, &files) < ordeals[ordeal].max_attempts;

	pthread_mutex_unlock(&lock);
	if (!is_admitted) {
		error_set(error, "%s: %s, because %s crashed, hung or ran out of memory", model,
			  ordeals[ordeal].refusal, ordeals[ordeal].activity);
		error_set_remedy(error, "it is tried again when it changes");
		stamps_finish(stamps);
		*stamps = stamps_copy(&files);
	}
	stamps_finish(&files);
	return is_admitted;
}

bool suspects_admit(const char *model, struct stamps *stamps, struct error *error)
{
	return admit(ORDEAL_LOAD, model, stamps, error) && admit(ORDEAL_SHOW, model, stamps, error);
}

bool suspects_admit_paint(struct stamps *stamps, struct error *error)
{
	return stamps->all.count == 0 ||
	       admit(ORDEAL_PAINT, stamps->all.items[0].path, stamps, error);
}

void suspects_begin(enum ordeal ordeal, const struct stamps *stamps)
{
	pthread_mutex_lock(&lock);
	end_attempt(&attempts[ordeal], true);
	/* A model in doubt has lasted until another is needed, which now takes the blame alone. */
	if (attempts[ORDEAL_SHOW].is_repeat && ordeal != ORDEAL_PAINT)
		end_attempt(&attempts[ORDEAL_SHOW], true);
	if (records_folder && stamps->all.count > 0)
		begin_attempt(ordeal, stamps);
	pthread_mutex_unlock(&lock);
}

void suspects_add_file(const struct stamp *stamp)
{
	pthread_mutex_lock(&lock);
	if (attempts[ORDEAL_LOAD].record)
		write_stamp(attempts[ORDEAL_LOAD].record, stamp);
	pthread_mutex_unlock(&lock);
}

void suspects_end(enum ordeal ordeal)
{
	pthread_mutex_lock(&lock);
	end_attempt(&attempts[ordeal], true);
	pthread_mutex_unlock(&lock);
}

bool suspects_doubt_shown(void)
{
	pthread_mutex_lock(&lock);

	bool is_in_doubt = attempts[ORDEAL_SHOW].record && attempts[ORDEAL_SHOW].is_repeat;

	pthread_mutex_unlock(&lock);
	return is_in_doubt;
}

static bool has_lasted(const struct attempt *attempt, uint64_t limit_us)
{
	return attempt->record && clock_now_us() - attempt->start_us >= limit_us;
}

bool suspects_acquit_shown(uint64_t limit_us)
{
	pthread_mutex_lock(&lock);

	bool is_acquitted = has_lasted(&attempts[ORDEAL_SHOW], limit_us);

	if (is_acquitted)
		end_attempt(&attempts[ORDEAL_SHOW], true);
	pthread_mutex_unlock(&lock);
	return is_acquitted;
}

bool suspects_give_up_work(uint64_t limit_us)
{
	pthread_mutex_lock(&lock);

	enum ordeal ordeal =
		has_lasted(&attempts[ORDEAL_LOAD], limit_us) ? ORDEAL_LOAD : ORDEAL_PAINT;
	struct attempt *work = &attempts[ordeal];
	bool is_overdue = has_lasted(work, limit_us);

	if (is_overdue) {
		log_message("%s: still not %s after %.0f s; restarting without it", work->model,
			    ordeals[ordeal].goal, (double)limit_us / 1e6);
		fseek(work->record, 0, SEEK_SET);
		fputc(ordeals[ordeal].max_attempts, work->record);
		end_attempt(work, false);
		clear_all();
	}
	pthread_mutex_unlock(&lock);
	return is_overdue;
}
