#include "viewer/stage.h"

#include <sys/eventfd.h>

#include "base/clock.h"
#include "script/show-classes.h"
#include "viewer/remote.h"

/* Finding covered pins takes at most one part in this many of the display thread's time. */
#define LOOK_SHARE 20
/* A finger that has been still for this long would not feel a slow frame. */
#define RESTING_US 500000

static struct stage_news current_news(const struct stage *stage)
{
	const struct player *player = &stage->player;

	return (struct stage_news){ player->width, player->height,
				    stage->offered.act ? 0 : player->wish };
}

static void tell(struct stage *stage, bool has_more)
{
	struct stage_news news = current_news(stage);
	uint64_t due_us = player_due_us(&stage->player);

	/* A time that has moved later needs no waking: the loop finds it out when it gets there. */
	if (has_more || due_us < stage->due_us || memcmp(&news, &stage->told, sizeof(news)) != 0)
		eventfd_write(stage->wake_fd, 1);
	stage->told = news;
	stage->due_us = due_us;
}

static void on_action(void *context, const struct action *action)
{
	struct stage *stage = context;

	if (action->type == ACTION_GRAB)
		stage->grabbed_at = action->at;
	if (player_act(&stage->player, action))
		remote_report_tap(stage, stage->grabbed_at);
	tell(stage, false);
}

/* A bare model need not wait for a chrome of the right size. */
static bool is_offer_ready(const struct stage *stage)
{
	const struct costume *costume = stage->offered.costume;

	return costume && (costume->programme.is_plain ||
			   chrome_fits(costume->chrome, stage->player.width, stage->player.height));
}

/* A model's first frame uploads it, which a moving finger would feel. */
static bool must_offer_wait(const struct stage *stage, uint64_t time_us)
{
	return stage->offered.act != stage->on.act && stage->player.is_touched &&
	       time_us < stage->player.touched_us + RESTING_US;
}

static void take_offer(struct stage *stage, struct tables *tables, uint64_t time_us)
{
	struct act *act = stage->offered.act;
	struct cue cue = act_cue(act, stage->offered.costume);

	cue.is_same_slide = stage->offered.is_same_slide;
	if (act != stage->on.act) {
		service_begin_model(&stage->service, act->slide.model, &act->stamps);
		workstation_change_scene(stage->workstation, act->exhibit.store, act->exhibit.root,
					 act->scene);
		stage->clip_start_us = time_us;
	}
	act_set_tables(act, stage->options, tables);
	player_cue(&stage->player, &cue, time_us);
	workstation_set_progress(stage->workstation, -1);
	stage->on = stage->offered;
	stage->offered = (struct appearance){ 0 };
	stage->look_us = 0;
}

/* Returns whether another frame is needed to get them right. */
static bool update_pins(struct stage *stage, const struct tables *tables, uint64_t time_us)
{
	struct act *act = stage->on.act;
	bool look = time_us >= stage->look_us;

	if (stage->player.pin_count == 0)
		return false;

	uint64_t start_us = clock_now_us(), revision = store_revision(act->exhibit.store);
	/* The scene catches up with an edit only after this. */
	bool is_behind = revision != stage->pinned_revision;

	act_update_pins(act, &stage->player, tables, look);
	if (look)
		stage->look_us = time_us + LOOK_SHARE * (clock_now_us() - start_us);
	stage->pinned_revision = revision;
	return is_behind || !look;
}

static bool play(struct stage *stage, struct tables *tables, uint64_t time_us)
{
	struct player *player = &stage->player;
	struct act *act = stage->on.act;
	bool wants_more = exhibit_play(&act->exhibit, time_us - stage->clip_start_us,
				       &player->camera, tables);
	int step = script_take_step(act->exhibit.world);

	if (step != 0)
		player_ask(player, step);
	player_advance(player, time_us);
	exhibit_set_view(tables, player_view(player));
	costume_set_tables(stage->on.costume, tables);
	wants_more |= update_pins(stage, tables, time_us);
	return player_decorate(player, workstation_decor(stage->workstation)) || wants_more;
}

static bool on_prepare(void *context, const struct frame_info *frame, struct tables *tables)
{
	struct stage *stage = context;

	player_resize(&stage->player, frame->width, frame->height);

	bool is_ready = is_offer_ready(stage),
	     changes = is_ready && !must_offer_wait(stage, frame->time_us);

	if (changes)
		take_offer(stage, tables, frame->time_us);

	bool wants_more = stage->on.act && play(stage, tables, frame->time_us);

	tell(stage, changes);
	return wants_more || is_ready != changes;
}

void stage_init(struct stage *stage, const struct options *options,
		struct workstation_options wanted, int wake_fd)
{
	*stage = (struct stage){ options, .empty_store = store_create(), .wake_fd = wake_fd,
				 .due_us = PLAYER_NEVER };
	pthread_mutex_init(&stage->lock, NULL);
	/* A guess, until there is a display. */
	player_resize(&stage->player, options->size.width, options->size.height);
	service_init(&stage->service, &wanted.monitor, wake_fd);
	wanted.store = stage->empty_store;
	wanted.is_live = true;
	wanted.lock = &stage->lock;
	wanted.listener = (struct workstation_listener){ stage, on_action, on_prepare };
	pthread_mutex_lock(&stage->lock);
	stage->workstation = workstation_open(&wanted);
	act_set_tables(NULL, options, workstation_tables(stage->workstation));
	pthread_mutex_unlock(&stage->lock);
}

void stage_finish(struct stage *stage)
{
	service_announce_stop(&stage->service);
	workstation_close(stage->workstation);
	store_destroy(stage->empty_store);
	pthread_mutex_destroy(&stage->lock);
}

void stage_offer(struct stage *stage, struct appearance appearance)
{
	workstation_lock(stage->workstation);
	if (stage->offered.act && !stage->offered.is_same_slide)
		appearance.is_same_slide = false;
	/* Now, so that clients are answered while the screen is off. */
	if (appearance.act != (stage->offered.act ? stage->offered.act : stage->on.act))
		control_set_world(stage->control, appearance.act->exhibit.world);
	stage->offered = appearance;
	workstation_unlock(stage->workstation);
}

bool stage_uses(struct stage *stage, const void *act_or_costume)
{
	pthread_mutex_lock(&stage->lock);

	bool uses = act_or_costume == stage->on.act || act_or_costume == stage->on.costume ||
		    act_or_costume == stage->offered.act ||
		    act_or_costume == stage->offered.costume;

	pthread_mutex_unlock(&stage->lock);
	return uses;
}

bool stage_is_on_trial(struct stage *stage)
{
	pthread_mutex_lock(&stage->lock);

	bool is_undrawn = stage->service.first_frame_us ||
			  (stage->offered.act && stage->offered.act != stage->on.act);

	pthread_mutex_unlock(&stage->lock);
	return stage->service.is_supervised && is_undrawn;
}

struct stage_news stage_news(struct stage *stage)
{
	pthread_mutex_lock(&stage->lock);

	struct stage_news news = current_news(stage);

	pthread_mutex_unlock(&stage->lock);
	return news;
}

/* With the screen off no frame comes, and the show sleeps until one does. */
uint64_t stage_tick(struct stage *stage, uint64_t now_us)
{
	pthread_mutex_lock(&stage->lock);
	if (now_us >= stage->due_us) {
		stage->due_us = PLAYER_NEVER;
		workstation_nudge(stage->workstation);
	}

	uint64_t due_us = stage->due_us;

	pthread_mutex_unlock(&stage->lock);
	return due_us;
}
