#include "viewer/playing/live-view.h"

#include <sys/eventfd.h>

#include "base/clock.h"
#include "script/show-classes.h"
#include "viewer/playing/remote.h"

/* Finding covered pins takes at most one part in this many of the display thread's time. */
#define LOOK_SHARE 20
/* A finger that has been still for this long would not feel a slow frame. */
#define RESTING_US 500000

static struct live_view_news current_news(const struct live_view *live)
{
	const struct player *player = &live->player;

	return (struct live_view_news){ player->width, player->height,
					live->offered.loaded ? 0 : player->wish };
}

static void tell(struct live_view *live, bool has_more)
{
	struct live_view_news news = current_news(live);
	uint64_t due_us = player_due_us(&live->player);

	/* A time that has moved later needs no waking: the loop finds it out when it gets there. */
	if (has_more || due_us < live->due_us || memcmp(&news, &live->told, sizeof(news)) != 0)
		eventfd_write(live->wake_fd, 1);
	live->told = news;
	live->due_us = due_us;
}

static void on_action(void *context, const struct action *action)
{
	struct live_view *live = context;

	if (action->type == ACTION_GRAB)
		live->grabbed_at = action->at;
	if (player_act(&live->player, action))
		remote_report_tap(live, live->grabbed_at);
	tell(live, false);
}

/* A bare model need not wait for a chrome of the right size. */
static bool is_offer_ready(const struct live_view *live)
{
	const struct slide_layout *layout = live->offered.layout;

	return layout && (layout->programme.is_plain ||
			  chrome_fits(layout->chrome, live->player.width, live->player.height));
}

/* A model's first frame uploads it, which a moving finger would feel. */
static bool must_offer_wait(const struct live_view *live, uint64_t time_us)
{
	return live->offered.loaded != live->on.loaded && live->player.is_touched &&
	       time_us < live->player.touched_us + RESTING_US;
}

static void take_offer(struct live_view *live, struct tables *tables, uint64_t time_us)
{
	struct loaded_slide *loaded = live->offered.loaded;
	struct player_slide wanted = loaded_slide_for_player(loaded, live->offered.layout);

	wanted.is_same_slide = live->offered.is_same_slide;
	if (loaded != live->on.loaded) {
		service_begin_model(&live->service, loaded->slide.model, &loaded->stamps);
		workstation_change_scene(live->workstation, loaded->exhibit.store,
					 loaded->exhibit.root, loaded->scene, loaded->groundwork);
		loaded->groundwork = NULL;
		live->clip_start_us = time_us;
	}
	loaded_slide_set_tables(loaded, live->options, tables);
	player_set_slide(&live->player, &wanted, time_us);
	workstation_set_progress(live->workstation, -1);
	live->on = live->offered;
	live->offered = (struct offer){ 0 };
	live->look_us = 0;
}

/* Returns whether another frame is needed to get them right. */
static bool update_pins(struct live_view *live, const struct tables *tables, uint64_t time_us)
{
	struct loaded_slide *loaded = live->on.loaded;
	bool look = time_us >= live->look_us;

	if (live->player.pin_count == 0)
		return false;

	uint64_t start_us = clock_now_us(), revision = store_revision(loaded->exhibit.store);
	/* The scene catches up with an edit only after this. */
	bool is_behind = revision != live->pinned_revision;

	loaded_slide_update_pins(loaded, &live->player, tables, look);
	if (look)
		live->look_us = time_us + LOOK_SHARE * (clock_now_us() - start_us);
	live->pinned_revision = revision;
	return is_behind || !look;
}

static bool play(struct live_view *live, struct tables *tables, uint64_t time_us)
{
	struct player *player = &live->player;
	struct loaded_slide *loaded = live->on.loaded;
	bool wants_more = exhibit_play(&loaded->exhibit, time_us - live->clip_start_us,
				       &player->camera, tables);
	int step = script_take_step(loaded->exhibit.world);

	if (step != 0)
		player_ask(player, step);
	player_advance(player, time_us);
	exhibit_set_view(tables, player_view(player));
	slide_layout_set_tables(live->on.layout, tables);
	wants_more |= update_pins(live, tables, time_us);
	return player_decorate(player, workstation_decor(live->workstation)) || wants_more;
}

static bool on_prepare(void *context, const struct frame_info *frame, struct tables *tables)
{
	struct live_view *live = context;

	player_resize(&live->player, frame->width, frame->height);

	bool is_ready = is_offer_ready(live),
	     changes = is_ready && !must_offer_wait(live, frame->time_us);

	if (changes)
		take_offer(live, tables, frame->time_us);

	bool wants_more = live->on.loaded && play(live, tables, frame->time_us);

	tell(live, changes);
	return wants_more || is_ready != changes;
}

void live_view_init(struct live_view *live, const struct options *options,
		    struct workstation_options wanted, int wake_fd)
{
	*live = (struct live_view){ options, .empty_store = store_create(), .wake_fd = wake_fd,
				    .due_us = PLAYER_NEVER };
	pthread_mutex_init(&live->lock, NULL);
	/* A guess, until there is a display. */
	player_resize(&live->player, options->size.width, options->size.height);
	service_init(&live->service, &wanted.monitor, wake_fd);
	wanted.store = live->empty_store;
	wanted.is_live = true;
	wanted.lock = &live->lock;
	wanted.listener = (struct workstation_listener){ live, on_action, on_prepare };
	pthread_mutex_lock(&live->lock);
	live->workstation = workstation_open(&wanted);
	loaded_slide_set_tables(NULL, options, workstation_tables(live->workstation));
	pthread_mutex_unlock(&live->lock);
}

void live_view_finish(struct live_view *live)
{
	service_announce_stop(&live->service);
	workstation_close(live->workstation);
	store_destroy(live->empty_store);
	pthread_mutex_destroy(&live->lock);
}

void live_view_offer(struct live_view *live, struct offer offer)
{
	workstation_lock(live->workstation);
	if (live->offered.loaded && !live->offered.is_same_slide)
		offer.is_same_slide = false;
	/* Now, so that clients are answered while the screen is off. */
	if (offer.loaded != (live->offered.loaded ? live->offered.loaded : live->on.loaded))
		control_set_world(live->control, offer.loaded->exhibit.world,
				  offer.loaded->slide.model);
	live->offered = offer;
	workstation_unlock(live->workstation);
}

bool live_view_uses(struct live_view *live, const void *slide_or_layout)
{
	pthread_mutex_lock(&live->lock);

	bool uses = slide_or_layout == live->on.loaded || slide_or_layout == live->on.layout ||
		    slide_or_layout == live->offered.loaded ||
		    slide_or_layout == live->offered.layout;

	pthread_mutex_unlock(&live->lock);
	return uses;
}

bool live_view_may_load_ahead(struct live_view *live)
{
	pthread_mutex_lock(&live->lock);

	bool is_changing = live->offered.loaded && live->offered.loaded != live->on.loaded;
	bool may = !live->service.is_supervised ||
		   !(is_changing || service_wants_model_alone(&live->service));

	pthread_mutex_unlock(&live->lock);
	return may;
}

struct live_view_news live_view_news(struct live_view *live)
{
	pthread_mutex_lock(&live->lock);

	struct live_view_news news = current_news(live);

	pthread_mutex_unlock(&live->lock);
	return news;
}

/* With the screen off no frame comes, and the show sleeps until one does. */
uint64_t live_view_tick(struct live_view *live, uint64_t now_us)
{
	pthread_mutex_lock(&live->lock);
	if (now_us >= live->due_us) {
		live->due_us = PLAYER_NEVER;
		workstation_nudge(live->workstation);
	}

	uint64_t due_us = live->due_us;

	pthread_mutex_unlock(&live->lock);
	return due_us;
}
