#include "viewer/repertoire.h"

#include "base/clock.h"

void repertoire_init(struct repertoire *repertoire)
{
	*repertoire = (struct repertoire){ .watch = watch_create() };
	programme_init(&repertoire->programme);
}

static void drop_setback(struct repertoire *repertoire, size_t index)
{
	struct setback *setback = &repertoire->setbacks.items[index];

	slide_finish(&setback->slide);
	stamps_finish(&setback->stamps);
	*setback = repertoire->setbacks.items[--repertoire->setbacks.count];
}

void repertoire_finish(struct repertoire *repertoire)
{
	while (repertoire->setbacks.count > 0)
		drop_setback(repertoire, 0);
	ARRAY_FINISH(&repertoire->setbacks);
	stamps_finish(&repertoire->stamps);
	programme_finish(&repertoire->programme);
	watch_destroy(repertoire->watch);
}

/* The slide of that model which is nearest to `position`, or NO_SLIDE. */
static size_t find_model(const struct programme *programme, const struct slide *slide,
			 size_t position)
{
	size_t found = NO_SLIDE;

	for (size_t i = 0; i < programme->slides.count; i++) {
		if (slide_same_file(&programme->slides.items[i], slide) &&
		    (found == NO_SLIDE || i <= position ||
		     (found < position && i - position < position - found)))
			found = i;
	}
	return found;
}

/* A model that is not loaded is watched too, so as to know if it is being written. */
static void watch_models(struct repertoire *repertoire)
{
	ARRAY_FOR_EACH (slide, &repertoire->programme.slides) {
		if (slide->model)
			watch_add(repertoire->watch, slide->model);
	}
}

size_t repertoire_replace(struct repertoire *repertoire, struct bill *bill, size_t position)
{
	struct programme old = repertoire->programme;
	size_t found = position < old.slides.count
			       ? find_model(&bill->programme, &old.slides.items[position], position)
			       : NO_SLIDE;

	repertoire->programme = bill->programme;
	bill->programme = old;
	for (size_t i = repertoire->setbacks.count; i-- > 0;) {
		if (find_model(&repertoire->programme, &repertoire->setbacks.items[i].slide, 0) ==
		    NO_SLIDE)
			drop_setback(repertoire, i);
	}
	watch_models(repertoire);
	if (found != NO_SLIDE)
		return found;
	return position < repertoire->programme.slides.count ? position : 0;
}

void repertoire_set_back(struct repertoire *repertoire, const struct slide *slide,
			 const struct stamps *stamps)
{
	ARRAY_PUSH(&repertoire->setbacks,
		   (struct setback){ slide_copy(slide), stamps_copy(stamps) });
}

static bool watch_settled(struct repertoire *repertoire, const struct stamps *stamps)
{
	bool are_settled = true;

	ARRAY_FOR_EACH (stamp, &stamps->all) {
		watch_add(repertoire->watch, stamp->path);
		are_settled = are_settled && !watch_is_unsettled(repertoire->watch, stamp->path);
	}
	return are_settled;
}

bool repertoire_trusts(struct repertoire *repertoire, const struct stamps *stamps)
{
	if (watch_settled(repertoire, stamps) && !stamps_are_stale(stamps))
		return true;
	/* They may not have been watched when they changed. */
	watch_look_again(repertoire->watch, clock_now_us());
	return false;
}

bool repertoire_has_news_of(struct repertoire *repertoire, const struct stamps *stamps)
{
	return watch_settled(repertoire, stamps) &&
	       (stamps->are_doubtful || stamps_are_stale(stamps));
}

void repertoire_review(struct repertoire *repertoire)
{
	watch_models(repertoire);
	for (size_t i = repertoire->setbacks.count; i-- > 0;) {
		if (repertoire_has_news_of(repertoire, &repertoire->setbacks.items[i].stamps))
			drop_setback(repertoire, i);
	}
}

static const struct setback *find_setback(const struct repertoire *repertoire,
					  const struct slide *slide)
{
	ARRAY_FOR_EACH (setback, &repertoire->setbacks) {
		if (slide_same_model(&setback->slide, slide))
			return setback;
	}
	return NULL;
}

bool repertoire_can_load(const struct repertoire *repertoire, const struct slide *slide)
{
	return !find_setback(repertoire, slide) &&
	       !(slide->model && watch_is_unsettled(repertoire->watch, slide->model));
}

size_t repertoire_seek(const struct repertoire *repertoire, size_t position, int direction)
{
	size_t count = repertoire->programme.slides.count;

	for (size_t step = 0; step < count; step++) {
		size_t at = (position + (direction < 0 ? count - step : step)) % count;

		if (repertoire_can_load(repertoire, &repertoire->programme.slides.items[at]))
			return at;
	}
	return NO_SLIDE;
}

struct chrome_key repertoire_number(const struct repertoire *repertoire, size_t position)
{
	struct chrome_key key = { 0 };

	for (size_t i = 0; i < repertoire->programme.slides.count; i++) {
		if (i == position ||
		    !find_setback(repertoire, &repertoire->programme.slides.items[i])) {
			key.position += i < position;
			key.count++;
		}
	}
	return key;
}
