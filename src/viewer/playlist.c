#include "viewer/playlist.h"
#include "show/endings.h"

#include "base/log.h"
#include "viewer/wardrobe.h"

#define PLACEHOLDER (NO_SLIDE - 1)
#define PARTING_MS 200 /* How long a job may take to end when the program does. */

/* Reads the bill if it has no act, and otherwise loads the act. */
struct loading {
	struct job job;
	const struct options *options;
	struct progress progress;
	struct bill bill;
	struct act *act;
	bool succeeded;
	struct error error;
	/* A playlist reads the same files for months, and need only warn once. */
	struct map warnings;
	struct endings endings;
};

struct playlist {
	const struct options *options;
	struct stage *stage;
	struct repertoire repertoire;
	bool needs_bill, is_one_file;
	bool has_new_files; /* Since the last load began. */
	struct slide placeholder;

	size_t position;
	struct act *shown, *coming;
	struct loading loading;
	struct wardrobe wardrobe;
	struct sweeper sweeper;
};

static void word_placeholder(struct playlist *playlist, const char *trouble)
{
	const struct options *options = playlist->options;
	struct slide *slide = &playlist->placeholder;

	slide_finish(slide);
	slide_init(slide);
	slide->title = alloc_string("Nothing to show yet");
	if (trouble) {
		slide->caption = alloc_format(
			"%s\n\nThe show starts by itself once that is put right.", trouble);
	} else if (options->file) {
		char *whole = realpath(options->file, NULL);

		slide->caption = alloc_format(
			"Copy 3D models into this folder, and they will appear here:\n\n%s\n\n"
			"A text file with a model's name gives it a title and a caption.",
			whole ? whole : options->file);
		free(whole);
	}
	playlist->wardrobe.edition += !playlist->shown || !playlist->shown->slide.model;
}

struct playlist *playlist_create(const struct options *options, struct stage *stage, int wake_fd)
{
	struct playlist *playlist = alloc_zeroed(1, sizeof(*playlist));

	playlist->options = playlist->loading.options = options;
	playlist->stage = stage;
	playlist->needs_bill = true;
	playlist->wardrobe =
		(struct wardrobe){ options, &playlist->repertoire, .sweeper = &playlist->sweeper };
	playlist->is_one_file = bill_is_one_file(options);
	playlist->loading.job.wake_fd = playlist->wardrobe.job.wake_fd =
		playlist->sweeper.job.wake_fd = wake_fd;
	progress_init(&playlist->loading.progress);
	repertoire_init(&playlist->repertoire);
	for (size_t i = 0; i < options->file_count; i++)
		watch_add(playlist->repertoire.watch, options->files[i]);
	return playlist;
}

bool playlist_destroy(struct playlist *playlist)
{
	struct job *jobs[] = { &playlist->loading.job, &playlist->wardrobe.job,
			       &playlist->sweeper.job };

	playlist->loading.progress.is_abandoned = true;
	for (size_t i = 0; i < ARRAY_LENGTH(jobs); i++) {
		if (jobs[i]->is_running && !job_await(jobs[i], PARTING_MS)) {
			progress_finish(&playlist->loading.progress);
			return false;
		}
	}
	bill_finish(&playlist->loading.bill);
	act_destroy(playlist->loading.act);
	wardrobe_finish(&playlist->wardrobe);
	act_destroy(playlist->shown);
	act_destroy(playlist->coming);
	sweeper_finish(&playlist->sweeper);
	repertoire_finish(&playlist->repertoire);
	slide_finish(&playlist->placeholder);
	map_finish(&playlist->loading.warnings, NULL);
	endings_finish(&playlist->loading.endings);
	free(playlist);
	return true;
}

struct watch *playlist_watch(const struct playlist *playlist)
{
	return playlist->repertoire.watch;
}

bool playlist_has_begun(const struct playlist *playlist)
{
	return playlist->shown != NULL;
}

bool playlist_is_busy(const struct playlist *playlist)
{
	return playlist->loading.job.is_running || playlist->wardrobe.job.is_running ||
	       playlist->sweeper.job.is_running;
}

int playlist_percent(const struct playlist *playlist)
{
	return playlist->loading.progress.percent;
}

static void review_act(struct playlist *playlist, struct act *act)
{
	if (!act)
		return;
	act->is_stale |= repertoire_has_news_of(&playlist->repertoire, &act->stamps);
	if (act->costume && repertoire_has_news_of(&playlist->repertoire, &act->costume->stamps))
		playlist->wardrobe.edition++;
}

void playlist_review(struct playlist *playlist)
{
	struct repertoire *repertoire = &playlist->repertoire;

	playlist->has_new_files = true;
	watch_begin(repertoire->watch);
	repertoire_review(repertoire);
	playlist->needs_bill |= repertoire_has_news_of(repertoire, &repertoire->stamps);
	review_act(playlist, playlist->shown);
	review_act(playlist, playlist->coming);
	watch_end(repertoire->watch);
}

static void set_coming(struct playlist *playlist, struct act *act)
{
	wardrobe_forget(&playlist->wardrobe, playlist->coming);
	sweeper_add(&playlist->sweeper, (struct litter){ .act = playlist->coming });
	playlist->coming = act;
}

static void run_loading(void *context)
{
	struct loading *loading = context;

	log_skip_repeats(&loading->warnings);
	loading->succeeded = loading->act ? act_load(loading->act, loading->options,
						     &loading->progress, &loading->error)
					  : bill_read(&loading->bill, loading->options,
						      &loading->progress, &loading->error);
	log_skip_repeats(NULL);

	const struct act *act = loading->act ? loading->act : loading->bill.act;

	if (loading->succeeded && act && !stamps_are_stale(&act->stamps))
		loading->succeeded =
			endings_check(&loading->endings, &act->stamps, &loading->error);
}

/* With no slide, it reads the bill. */
static void start_loading(struct playlist *playlist, const struct slide *slide)
{
	struct loading *loading = &playlist->loading;

	if (playlist->has_new_files)
		map_finish(&loading->warnings, NULL);
	playlist->has_new_files = false;
	loading->act = slide ? act_create(slide) : NULL;
	progress_init(&loading->progress);
	loading->progress.on_terminal &= !playlist->shown;
	job_start(&loading->job, run_loading, loading, playlist->shown != NULL);
}

/* False if the program cannot go on. */
static bool complain(struct playlist *playlist, struct error *error)
{
	*error = playlist->loading.error;
	if (playlist->is_one_file && !playlist->shown && !playlist->options->locked &&
	    playlist->repertoire.programme.slides.count <= 1)
		return false;
	error_report(error);
	word_placeholder(playlist, error->message);
	return true;
}

/* Returns whether the act is good. Either way it is taken. */
static bool take_act(struct playlist *playlist, struct act *act, bool is_trusted)
{
	if (playlist->loading.succeeded && is_trusted) {
		set_coming(playlist, act);
		return true;
	}
	act->stamps.are_doubtful = !is_trusted;
	repertoire_set_back(&playlist->repertoire, &act->slide, &act->stamps);
	sweeper_add(&playlist->sweeper, (struct litter){ .act = act });
	return false;
}

static bool finish_act(struct playlist *playlist, struct error *error)
{
	struct act *act = playlist->loading.act;

	playlist->loading.act = NULL;
	if (playlist->loading.progress.is_abandoned) {
		sweeper_add(&playlist->sweeper, (struct litter){ .act = act });
		return true;
	}

	bool is_trusted = repertoire_trusts(&playlist->repertoire, &act->stamps);

	return take_act(playlist, act, is_trusted) || !is_trusted || complain(playlist, error);
}

static bool finish_bill(struct playlist *playlist, struct error *error)
{
	struct repertoire *repertoire = &playlist->repertoire;
	struct bill *bill = &playlist->loading.bill;
	bool is_trusted = repertoire_trusts(repertoire, &bill->stamps);

	stamps_finish(&repertoire->stamps);
	repertoire->stamps = stamps_copy(&bill->stamps);
	repertoire->stamps.are_doubtful = !is_trusted;
	if (is_trusted && playlist->loading.succeeded) {
		playlist->position = repertoire_replace(repertoire, bill, playlist->position);
		playlist->wardrobe.edition++;
		if (repertoire->setbacks.count == 0)
			word_placeholder(playlist, NULL);
		if (repertoire->programme.slides.count == 0)
			log_message("%s: no models to show yet", playlist->options->file);
	}
	if (bill->act)
		take_act(playlist, bill->act, is_trusted);
	bill->act = NULL;
	bill_finish(bill);
	return playlist->loading.succeeded || !is_trusted || complain(playlist, error);
}

static const struct slide *slide_at(const struct playlist *playlist, size_t position)
{
	return position == PLACEHOLDER ? &playlist->placeholder
				       : &playlist->repertoire.programme.slides.items[position];
}

static bool is_for(const struct act *act, const struct slide *slide)
{
	return act && !act->is_stale && slide_same_model(&act->slide, slide);
}

/* With NO_SLIDE the act keeps the words that it has, and follows only the size of the screen. */
static bool get_dressed(struct playlist *playlist, struct act *act, size_t position,
			struct stage_news news)
{
	const struct programme *programme = &playlist->repertoire.programme;
	struct chrome_key key = { 0 };

	if (position == NO_SLIDE) {
		programme = &act->costume->programme;
		key = act->costume->chrome->key;
	} else if (position != PLACEHOLDER) {
		key = repertoire_number(&playlist->repertoire, position);
	}
	key.width = news.width;
	key.height = news.height;
	return wardrobe_dress(
		&playlist->wardrobe, act, programme,
		position == NO_SLIDE ? programme->slides.items : slide_at(playlist, position), key);
}

/* Whether `coming` is that slide, and ready. If not, work goes toward that. */
static bool get_ready(struct playlist *playlist, size_t position, struct stage_news news)
{
	const struct slide *slide = slide_at(playlist, position);
	struct loading *loading = &playlist->loading;

	if (is_for(playlist->coming, slide))
		return get_dressed(playlist, playlist->coming, position, news);
	set_coming(playlist, NULL);
	if (!loading->job.is_running)
		start_loading(playlist, slide);
	else if (loading->act && !slide_same_model(&loading->act->slide, slide))
		loading->progress.is_abandoned = true;
	return false;
}

static void offer(struct playlist *playlist, bool is_same_slide)
{
	playlist->shown->costume->was_offered = true;
	stage_offer(playlist->stage, (struct appearance){ playlist->shown, playlist->shown->costume,
							  is_same_slide });
}

static void bring_on(struct playlist *playlist, size_t position, bool is_same_slide)
{
	struct act *old = playlist->shown;

	playlist->shown = playlist->coming;
	playlist->coming = old;
	set_coming(playlist, NULL);
	if (position != PLACEHOLDER)
		playlist->position = position;
	offer(playlist, is_same_slide);
}

/* Where the slide on show is now, or NO_SLIDE if it is no longer to be shown. */
static size_t find_current(const struct playlist *playlist)
{
	const struct act *shown = playlist->shown;

	if (shown && playlist->position < playlist->repertoire.programme.slides.count &&
	    slide_same_file(&shown->slide, slide_at(playlist, playlist->position)))
		return playlist->position;
	return shown && !shown->slide.model &&
			       repertoire_seek(&playlist->repertoire, 0, 1) == NO_SLIDE
		       ? PLACEHOLDER
		       : NO_SLIDE;
}

/* NO_SLIDE if there is no other. */
static size_t find_neighbour(const struct playlist *playlist, int direction)
{
	size_t count = playlist->repertoire.programme.slides.count;
	size_t found =
		repertoire_seek(&playlist->repertoire,
				playlist->position + (direction < 0 ? count - 1 : 1), direction);

	return found == playlist->position ? NO_SLIDE : found;
}

/* The slide that has to be loaded and brought on now, or NO_SLIDE. */
static size_t find_wanted(const struct playlist *playlist, size_t current, int wish)
{
	const struct repertoire *repertoire = &playlist->repertoire;

	if (current == NO_SLIDE) {
		size_t found = repertoire_seek(repertoire, playlist->position, 1);
		bool is_blank = !playlist->shown || repertoire->programme.slides.count == 0;

		return found == NO_SLIDE && is_blank && playlist->placeholder.title &&
				       (!repertoire->programme.is_plain ||
					(playlist->options->locked &&
					 repertoire->setbacks.count > 0))
			       ? PLACEHOLDER
			       : found;
	}

	const struct slide *slide = slide_at(playlist, current);
	size_t neighbour = wish ? find_neighbour(playlist, wish) : NO_SLIDE;

	if (neighbour != NO_SLIDE)
		return neighbour;
	return !is_for(playlist->shown, slide) && repertoire_can_load(repertoire, slide) ? current
											 : NO_SLIDE;
}

static void plan(struct playlist *playlist)
{
	struct stage_news news = stage_news(playlist->stage);
	size_t current = find_current(playlist), wanted = find_wanted(playlist, current, news.wish);

	if (wanted != NO_SLIDE && get_ready(playlist, wanted, news)) {
		bring_on(playlist, wanted, wanted == current);
		current = wanted;
		wanted = NO_SLIDE;
	}

	struct act *shown = playlist->shown;
	bool matches =
		current != NO_SLIDE && slide_same_model(&shown->slide, slide_at(playlist, current));

	if (shown && get_dressed(playlist, shown, matches ? current : NO_SLIDE, news) &&
	    !shown->costume->was_offered)
		offer(playlist, true);
	if (wanted != NO_SLIDE || stage_is_on_trial(playlist->stage))
		return;

	size_t next = find_neighbour(playlist, 1);

	if (next == NO_SLIDE)
		set_coming(playlist, NULL);
	else
		get_ready(playlist, next, news);
}

bool playlist_tend(struct playlist *playlist, struct error *error)
{
	struct loading *loading = &playlist->loading;

	if (job_collect(&loading->job) &&
	    !(loading->act ? finish_act(playlist, error) : finish_bill(playlist, error)))
		return false;
	wardrobe_tend(&playlist->wardrobe);
	if (playlist->needs_bill && !loading->job.is_running) {
		playlist->needs_bill = false;
		start_loading(playlist, NULL);
	}
	plan(playlist);
	sweeper_tend(&playlist->sweeper, playlist->stage);
	return true;
}
