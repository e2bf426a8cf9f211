#include "viewer/playing/slide-list.h"

#include "base/clock.h"

void slide_list_init(struct slide_list *list)
{
	*list = (struct slide_list){ .watch = watch_create() };
	programme_init(&list->programme);
}

static void stop_skipping(struct slide_list *list, size_t index)
{
	struct skipped_slide *skipped = &list->skipped.items[index];

	slide_finish(&skipped->slide);
	stamps_finish(&skipped->stamps);
	*skipped = list->skipped.items[--list->skipped.count];
}

void slide_list_finish(struct slide_list *list)
{
	while (list->skipped.count > 0)
		stop_skipping(list, 0);
	ARRAY_FINISH(&list->skipped);
	stamps_finish(&list->stamps);
	programme_finish(&list->programme);
	watch_destroy(list->watch);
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
static void watch_models(struct slide_list *list)
{
	ARRAY_FOR_EACH (slide, &list->programme.slides) {
		if (slide->model)
			watch_add(list->watch, slide->model);
	}
}

size_t slide_list_replace(struct slide_list *list, struct content *content, size_t position)
{
	struct programme old = list->programme;
	size_t found =
		position < old.slides.count
			? find_model(&content->programme, &old.slides.items[position], position)
			: NO_SLIDE;

	list->programme = content->programme;
	content->programme = old;
	for (size_t i = list->skipped.count; i-- > 0;) {
		if (find_model(&list->programme, &list->skipped.items[i].slide, 0) == NO_SLIDE)
			stop_skipping(list, i);
	}
	watch_models(list);
	if (found != NO_SLIDE)
		return found;
	return position < list->programme.slides.count ? position : 0;
}

void slide_list_skip(struct slide_list *list, const struct slide *slide,
		     const struct stamps *stamps)
{
	ARRAY_PUSH(&list->skipped,
		   (struct skipped_slide){ slide_copy(slide), stamps_copy(stamps) });
}

static bool watch_settled(struct slide_list *list, const struct stamps *stamps)
{
	bool are_settled = true;

	ARRAY_FOR_EACH (stamp, &stamps->all) {
		watch_add(list->watch, stamp->path);
		are_settled = are_settled && !watch_is_unsettled(list->watch, stamp->path);
	}
	return are_settled;
}

bool slide_list_trusts(struct slide_list *list, const struct stamps *stamps)
{
	if (watch_settled(list, stamps) && !stamps_are_stale(stamps))
		return true;
	/* They may not have been watched when they changed. */
	watch_look_again(list->watch, clock_now_us());
	return false;
}

bool slide_list_has_news_of(struct slide_list *list, const struct stamps *stamps)
{
	return watch_settled(list, stamps) && (stamps->are_doubtful || stamps_are_stale(stamps));
}

void slide_list_review(struct slide_list *list)
{
	watch_models(list);
	for (size_t i = list->skipped.count; i-- > 0;) {
		if (slide_list_has_news_of(list, &list->skipped.items[i].stamps))
			stop_skipping(list, i);
	}
}

static const struct skipped_slide *find_skipped(const struct slide_list *list,
						const struct slide *slide)
{
	ARRAY_FOR_EACH (skipped, &list->skipped) {
		if (slide_same_model(&skipped->slide, slide))
			return skipped;
	}
	return NULL;
}

bool slide_list_can_load(const struct slide_list *list, const struct slide *slide)
{
	return !find_skipped(list, slide) &&
	       !(slide->model && watch_is_unsettled(list->watch, slide->model));
}

size_t slide_list_seek(const struct slide_list *list, size_t position, int direction)
{
	size_t count = list->programme.slides.count;

	for (size_t step = 0; step < count; step++) {
		size_t at = (position + (direction < 0 ? count - step : step)) % count;

		if (slide_list_can_load(list, &list->programme.slides.items[at]))
			return at;
	}
	return NO_SLIDE;
}

struct chrome_key slide_list_number(const struct slide_list *list, size_t position)
{
	struct chrome_key key = { 0 };

	for (size_t i = 0; i < list->programme.slides.count; i++) {
		if (i == position || !find_skipped(list, &list->programme.slides.items[i])) {
			key.position += i < position;
			key.count++;
		}
	}
	return key;
}
