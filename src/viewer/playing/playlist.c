#include "viewer/playing/playlist.h"

#include "base/log.h"
#include "show/endings.h"
#include "viewer/playing/layout-worker.h"

#define PLACEHOLDER (NO_SLIDE - 1)
#define PARTING_MS 200 /* How long a job may take to end when the program does. */

/* Reads the content unless it has a slide to load. */
struct loading {
	struct job job;
	const struct options *options;
	struct progress progress;
	struct content content;
	struct loaded_slide *loaded;
	bool succeeded;
	struct error error;
	/* A playlist reads the same files for months, and need only warn once. */
	struct map warnings;
	struct endings endings;
};

struct playlist {
	const struct options *options;
	struct live_view *live;
	struct slide_list list;
	bool needs_content, is_one_file;
	bool has_new_files; /* Since the last load began. */
	struct slide placeholder;

	size_t position;
	struct loaded_slide *shown, *coming;
	struct loading loading;
	struct layout_worker layout_worker;
	struct disposer disposer;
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
	playlist->layout_worker.edition += !playlist->shown || !playlist->shown->slide.model;
}

struct playlist *playlist_create(const struct options *options, struct live_view *live, int wake_fd)
{
	struct playlist *playlist = alloc_zeroed(1, sizeof(*playlist));

	playlist->options = playlist->loading.options = options;
	playlist->live = live;
	playlist->needs_content = true;
	playlist->layout_worker =
		(struct layout_worker){ options, &playlist->list, .disposer = &playlist->disposer };
	playlist->is_one_file = content_is_one_file(options);
	playlist->loading.job.wake_fd = playlist->layout_worker.job.wake_fd =
		playlist->disposer.job.wake_fd = wake_fd;
	progress_init(&playlist->loading.progress);
	slide_list_init(&playlist->list);
	for (size_t i = 0; i < options->file_count; i++)
		watch_add(playlist->list.watch, options->files[i]);
	return playlist;
}

bool playlist_destroy(struct playlist *playlist)
{
	struct job *jobs[] = { &playlist->loading.job, &playlist->layout_worker.job,
			       &playlist->disposer.job };

	playlist->loading.progress.is_abandoned = true;
	for (size_t i = 0; i < ARRAY_LENGTH(jobs); i++) {
		if (jobs[i]->is_running && !job_await(jobs[i], PARTING_MS)) {
			progress_finish(&playlist->loading.progress);
			return false;
		}
	}
	content_finish(&playlist->loading.content);
	loaded_slide_destroy(playlist->loading.loaded);
	layout_worker_finish(&playlist->layout_worker);
	loaded_slide_destroy(playlist->shown);
	loaded_slide_destroy(playlist->coming);
	disposer_finish(&playlist->disposer);
	slide_list_finish(&playlist->list);
	slide_finish(&playlist->placeholder);
	map_finish(&playlist->loading.warnings, NULL);
	endings_finish(&playlist->loading.endings);
	free(playlist);
	return true;
}

struct watch *playlist_watch(const struct playlist *playlist)
{
	return playlist->list.watch;
}

bool playlist_has_begun(const struct playlist *playlist)
{
	return playlist->shown != NULL;
}

bool playlist_is_busy(const struct playlist *playlist)
{
	return playlist->loading.job.is_running || playlist->layout_worker.job.is_running ||
	       playlist->disposer.job.is_running;
}

int playlist_percent(const struct playlist *playlist)
{
	return playlist->loading.progress.percent;
}

static void review_slide(struct playlist *playlist, struct loaded_slide *loaded)
{
	if (!loaded)
		return;
	loaded->is_stale |= slide_list_has_news_of(&playlist->list, &loaded->stamps);
	if (loaded->layout && slide_list_has_news_of(&playlist->list, &loaded->layout->stamps))
		playlist->layout_worker.edition++;
}

void playlist_review(struct playlist *playlist)
{
	struct slide_list *list = &playlist->list;

	playlist->has_new_files = true;
	watch_begin(list->watch);
	slide_list_review(list);
	playlist->needs_content |= slide_list_has_news_of(list, &list->stamps);
	review_slide(playlist, playlist->shown);
	review_slide(playlist, playlist->coming);
	watch_end(list->watch);
}

static void set_coming(struct playlist *playlist, struct loaded_slide *loaded)
{
	layout_worker_forget(&playlist->layout_worker, playlist->coming);
	disposer_add(&playlist->disposer, (struct garbage){ .loaded = playlist->coming });
	playlist->coming = loaded;
}

static void run_loading(void *context)
{
	struct loading *loading = context;

	log_skip_repeats(&loading->warnings);
	loading->succeeded = loading->loaded
				     ? loaded_slide_read(loading->loaded, loading->options,
							 &loading->progress, &loading->error)
				     : content_read(&loading->content, loading->options,
						    &loading->progress, &loading->error);
	log_skip_repeats(NULL);

	const struct loaded_slide *loaded =
		loading->loaded ? loading->loaded : loading->content.loaded;

	if (loading->succeeded && loaded && !stamps_are_stale(&loaded->stamps))
		loading->succeeded =
			endings_check(&loading->endings, &loaded->stamps, &loading->error);
}

/* With no slide, it reads the content. */
static void start_loading(struct playlist *playlist, const struct slide *slide)
{
	struct loading *loading = &playlist->loading;

	if (playlist->has_new_files)
		map_finish(&loading->warnings, NULL);
	playlist->has_new_files = false;
	loading->loaded = slide ? loaded_slide_create(slide) : NULL;
	progress_init(&loading->progress);
	loading->progress.on_terminal &= !playlist->shown;
	job_start(&loading->job, run_loading, loading, playlist->shown != NULL);
}

/* False if the program cannot go on. */
static bool complain(struct playlist *playlist, struct error *error)
{
	*error = playlist->loading.error;
	if (playlist->is_one_file && !playlist->shown && !playlist->options->locked &&
	    playlist->list.programme.slides.count <= 1)
		return false;
	error_report(error);
	word_placeholder(playlist, error->message);
	return true;
}

/* Returns whether the slide is good. Either way it is taken. */
static bool take_slide(struct playlist *playlist, struct loaded_slide *loaded, bool is_trusted)
{
	if (playlist->loading.succeeded && is_trusted) {
		set_coming(playlist, loaded);
		return true;
	}
	loaded->stamps.are_doubtful = !is_trusted;
	slide_list_skip(&playlist->list, &loaded->slide, &loaded->stamps);
	disposer_add(&playlist->disposer, (struct garbage){ .loaded = loaded });
	return false;
}

static bool finish_slide(struct playlist *playlist, struct error *error)
{
	struct loaded_slide *loaded = playlist->loading.loaded;

	playlist->loading.loaded = NULL;
	if (playlist->loading.progress.is_abandoned) {
		disposer_add(&playlist->disposer, (struct garbage){ .loaded = loaded });
		return true;
	}

	bool is_trusted = slide_list_trusts(&playlist->list, &loaded->stamps);

	return take_slide(playlist, loaded, is_trusted) || !is_trusted || complain(playlist, error);
}

static bool finish_content(struct playlist *playlist, struct error *error)
{
	struct slide_list *list = &playlist->list;
	struct content *content = &playlist->loading.content;
	bool is_trusted = slide_list_trusts(list, &content->stamps);

	stamps_finish(&list->stamps);
	list->stamps = stamps_copy(&content->stamps);
	list->stamps.are_doubtful = !is_trusted;
	if (is_trusted && playlist->loading.succeeded) {
		playlist->position = slide_list_replace(list, content, playlist->position);
		playlist->layout_worker.edition++;
		if (list->skipped.count == 0)
			word_placeholder(playlist, NULL);
		if (list->programme.slides.count == 0)
			log_message("%s: no models to show yet", playlist->options->file);
	}
	if (content->loaded)
		take_slide(playlist, content->loaded, is_trusted);
	content->loaded = NULL;
	content_finish(content);
	return playlist->loading.succeeded || !is_trusted || complain(playlist, error);
}

static const struct slide *slide_at(const struct playlist *playlist, size_t position)
{
	return position == PLACEHOLDER ? &playlist->placeholder
				       : &playlist->list.programme.slides.items[position];
}

static bool is_for(const struct loaded_slide *loaded, const struct slide *slide)
{
	return loaded && !loaded->is_stale && slide_same_model(&loaded->slide, slide);
}

/* With NO_SLIDE the slide keeps the words that it has, and follows only the size of the screen. */
static bool get_laid_out(struct playlist *playlist, struct loaded_slide *loaded, size_t position,
			 struct live_view_news news)
{
	const struct programme *programme = &playlist->list.programme;
	struct chrome_key key = { 0 };

	if (position == NO_SLIDE) {
		programme = &loaded->layout->programme;
		key = loaded->layout->chrome->key;
	} else if (position != PLACEHOLDER) {
		key = slide_list_number(&playlist->list, position);
	}
	key.width = news.width;
	key.height = news.height;
	return layout_worker_request(
		&playlist->layout_worker, loaded, programme,
		position == NO_SLIDE ? programme->slides.items : slide_at(playlist, position), key);
}

/* Whether `coming` is that slide, and ready. If not, work goes toward that. */
static bool get_ready(struct playlist *playlist, size_t position, struct live_view_news news)
{
	const struct slide *slide = slide_at(playlist, position);
	struct loading *loading = &playlist->loading;

	if (is_for(playlist->coming, slide))
		return get_laid_out(playlist, playlist->coming, position, news);
	set_coming(playlist, NULL);
	if (!loading->job.is_running)
		start_loading(playlist, slide);
	else if (loading->loaded && !slide_same_model(&loading->loaded->slide, slide))
		loading->progress.is_abandoned = true;
	return false;
}

static void offer(struct playlist *playlist, bool is_same_slide)
{
	playlist->shown->layout->was_offered = true;
	live_view_offer(playlist->live,
			(struct offer){ playlist->shown, playlist->shown->layout, is_same_slide });
}

static void put_on_show(struct playlist *playlist, size_t position, bool is_same_slide)
{
	struct loaded_slide *old = playlist->shown;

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
	const struct loaded_slide *shown = playlist->shown;

	if (shown && playlist->position < playlist->list.programme.slides.count &&
	    slide_same_file(&shown->slide, slide_at(playlist, playlist->position)))
		return playlist->position;
	return shown && !shown->slide.model && slide_list_seek(&playlist->list, 0, 1) == NO_SLIDE
		       ? PLACEHOLDER
		       : NO_SLIDE;
}

/* NO_SLIDE if there is no other. */
static size_t find_neighbour(const struct playlist *playlist, int direction)
{
	size_t count = playlist->list.programme.slides.count;
	size_t found = slide_list_seek(
		&playlist->list, playlist->position + (direction < 0 ? count - 1 : 1), direction);

	return found == playlist->position ? NO_SLIDE : found;
}

/* The slide that has to be loaded and brought on now, or NO_SLIDE. */
static size_t find_wanted(const struct playlist *playlist, size_t current, int wish)
{
	const struct slide_list *list = &playlist->list;

	if (current == NO_SLIDE) {
		size_t found = slide_list_seek(list, playlist->position, 1);
		bool is_blank = !playlist->shown || list->programme.slides.count == 0;

		return found == NO_SLIDE && is_blank && playlist->placeholder.title &&
				       (!list->programme.is_plain ||
					(playlist->options->locked && list->skipped.count > 0))
			       ? PLACEHOLDER
			       : found;
	}

	const struct slide *slide = slide_at(playlist, current);
	size_t neighbour = wish ? find_neighbour(playlist, wish) : NO_SLIDE;

	if (neighbour != NO_SLIDE)
		return neighbour;
	return !is_for(playlist->shown, slide) && slide_list_can_load(list, slide) ? current
										   : NO_SLIDE;
}

static void plan(struct playlist *playlist)
{
	struct live_view_news news = live_view_news(playlist->live);
	size_t current = find_current(playlist), wanted = find_wanted(playlist, current, news.wish);

	if (wanted != NO_SLIDE && get_ready(playlist, wanted, news)) {
		put_on_show(playlist, wanted, wanted == current);
		current = wanted;
		wanted = NO_SLIDE;
	}

	struct loaded_slide *shown = playlist->shown;
	bool matches =
		current != NO_SLIDE && slide_same_model(&shown->slide, slide_at(playlist, current));

	if (shown && get_laid_out(playlist, shown, matches ? current : NO_SLIDE, news) &&
	    !shown->layout->was_offered)
		offer(playlist, true);
	if (wanted != NO_SLIDE || !live_view_may_load_ahead(playlist->live))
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
	    !(loading->loaded ? finish_slide(playlist, error) : finish_content(playlist, error)))
		return false;
	layout_worker_tend(&playlist->layout_worker);
	if (playlist->needs_content && !loading->job.is_running) {
		playlist->needs_content = false;
		start_loading(playlist, NULL);
	}
	plan(playlist);
	disposer_tend(&playlist->disposer, playlist->live);
	return true;
}
