/* Time and touch. What they look like is in player-decor.c. */
#include "viewer/playing/player.h"

#define HOMING_SECONDS 2.0
#define FLIGHT_SECONDS 0.9
#define HOTSPOT_ZOOM 1.7

static struct area model_area_of(const struct player *player)
{
	return player_chrome_fits(player) ? player->chrome->model_area
					  : (struct area){ 0, 0, player->width, player->height };
}

static void fit_camera(struct player *player)
{
	struct area area = model_area_of(player);

	camera_resize(&player->camera, area.right - area.left, area.bottom - area.top);
}

void player_resize(struct player *player, int width, int height)
{
	player->width = width;
	player->height = height;
	if (player->slide)
		fit_camera(player);
}

static void begin_farewell(struct player *player, enum transition transition)
{
	player->farewell++;
	player->farewell_frames = 0;
	player->transition = transition;
	player->direction = player->wish < 0 ? -1 : 1;
}

void player_set_slide(struct player *player, const struct player_slide *wanted, uint64_t time_us)
{
	const struct slide *slide = &wanted->programme->slides.items[0];
	bool is_first = !player->slide;

	if (is_first || !wanted->is_same_slide)
		begin_farewell(player, is_first ? TRANSITION_CUT : slide->transition);
	player->programme = wanted->programme;
	player->slide = slide;
	player->chrome = wanted->chrome;
	player->is_fresh = true;
	if (is_first || !wanted->is_same_slide) {
		camera_init(&player->camera, &wanted->camera, player->width, player->height);
		player->shown_us = time_us;
		player->open = player->pressed = TARGET_NONE;
		player->wish = 0;
	} else {
		camera_reframe(&player->camera, &wanted->camera);
	}
	if (slide->hotspots.count != player->pin_count)
		player->open = player->pressed = TARGET_NONE;
	if (wanted->chrome->key.count < 2)
		player->wish = 0;
	if (player->camera.motion == CAMERA_TURNING &&
	    player->camera.turn_speed != radians(wanted->programme->turn_speed))
		player->camera.motion = CAMERA_STILL;
	player->pin_count = slide->hotspots.count;
	fit_camera(player);
}

/* A finger is larger than what it aims at. */
static bool is_on_button(const struct button *button, struct vec2 at)
{
	struct area area = button->plain.area;

	return area_contains(area_grown(area, (area.right - area.left) / 4), at);
}

static int pin_at(const struct player *player, struct vec2 at)
{
	double reach = player->chrome->pin.image.width;
	int nearest = TARGET_MODEL, labelled = TARGET_MODEL;

	for (int i = 0; i < (int)player->pin_count; i++) {
		const struct pin *pin = &player->pins[i];
		double distance = vec2_length(vec2_sub(pin->at, at));

		if (pin->mark_fader.is_on && distance < reach) {
			reach = distance;
			nearest = i;
		}
		if (pin->label_fader.is_on && area_contains(pin->label, at))
			labelled = i;
	}
	return nearest >= 0 ? nearest : labelled;
}

static int target_at(const struct player *player, struct vec2 at)
{
	const struct chrome *chrome = player->chrome;

	if (!player_chrome_fits(player))
		return TARGET_MODEL;
	if (is_on_button(&chrome->next, at))
		return TARGET_NEXT;
	if (is_on_button(&chrome->previous, at))
		return TARGET_PREVIOUS;
	if (area_contains(player_card(player)->area, at))
		return TARGET_CARD;
	return pin_at(player, at);
}

static void attend(struct player *player, uint64_t time_us)
{
	player->is_attended = true;
	player->touched_us = time_us;
	if (!player->is_asked)
		player->wish = 0;
}

void player_open_hotspot(struct player *player, int hotspot, uint64_t time_us)
{
	struct viewpoint view = player->slide->hotspots.items[hotspot].view;

	if (isnan(view.zoom))
		view.zoom = HOTSPOT_ZOOM;
	attend(player, time_us);
	player->open = hotspot;
	camera_fly_to(&player->camera, player->pins[hotspot].point, &view, FLIGHT_SECONDS, time_us);
}

void player_ask(struct player *player, int direction)
{
	player->is_asked = true;
	player->wish = player->slide && player->chrome->key.count > 1 ? direction : 0;
}

static void tap(struct player *player, int target, uint64_t time_us)
{
	if (target == TARGET_NEXT || target == TARGET_PREVIOUS) {
		player_ask(player, target == TARGET_NEXT ? 1 : -1);
	} else if (target >= 0) {
		player_open_hotspot(player, target, time_us);
	} else if (player->open >= 0) {
		player->open = TARGET_NONE;
		camera_fly_home(&player->camera, FLIGHT_SECONDS, time_us);
	}
}

bool player_act(struct player *player, const struct action *action)
{
	if (!player->slide)
		return false;

	struct action in_area = *action;
	struct area area = model_area_of(player);
	int pressed = player->pressed;
	bool is_tap = action->type == ACTION_RELEASE && pressed != TARGET_NONE;
	/* Two quick taps on a button or a hotspot are not a double tap. */
	bool is_spent = action->type == ACTION_RESET && player->tapped_chrome_us == action->time_us;

	attend(player, action->time_us);
	in_area.at = vec2_sub(action->at, (struct vec2){ area.left, area.top });
	if (!is_spent)
		camera_act(&player->camera, &in_area);
	if (action->type == ACTION_RESET && !is_spent)
		player->open = TARGET_NONE;
	if (action->type == ACTION_GRAB || action->type == ACTION_RELEASE)
		player->is_touched = action->type == ACTION_GRAB;
	player->pressed = action->type == ACTION_GRAB ? target_at(player, action->at) : TARGET_NONE;
	if (action->type == ACTION_NEXT || action->type == ACTION_PREVIOUS)
		player_ask(player, action->type == ACTION_NEXT ? 1 : -1);
	if (is_tap)
		tap(player, pressed, action->time_us);
	if (is_tap && pressed != TARGET_MODEL)
		player->tapped_chrome_us = action->time_us;
	return is_tap && pressed == TARGET_MODEL;
}

/* No seconds at all means never. */
static uint64_t after(uint64_t time_us, double seconds)
{
	return seconds > 0 ? time_us + (uint64_t)(seconds * 1e6) : PLAYER_NEVER;
}

static uint64_t last_touch_us(const struct player *player)
{
	return player->touched_us + (player->is_touched ? PLAYER_STUCK_US : 0);
}

static uint64_t idle_due_us(const struct player *player)
{
	return player->is_attended ? after(last_touch_us(player), player->programme->idle_seconds)
				   : PLAYER_NEVER;
}

/* A visitor holds the slide until the idle time or, if there is none, for the slide's own. */
static uint64_t slide_due_us(const struct player *player)
{
	if (player->wish || player->chrome->key.count < 2 || idle_due_us(player) != PLAYER_NEVER)
		return PLAYER_NEVER;
	return after(player->is_attended ? MAX(player->shown_us, last_touch_us(player))
					 : player->shown_us,
		     player->slide->seconds);
}

uint64_t player_due_us(const struct player *player)
{
	return player->slide ? MIN(idle_due_us(player), slide_due_us(player)) : PLAYER_NEVER;
}

void player_advance(struct player *player, uint64_t time_us)
{
	struct camera *camera = &player->camera;

	player->now_us = time_us;
	if (time_us >= idle_due_us(player)) {
		player->is_attended = player->is_touched = false;
		player->open = player->pressed = TARGET_NONE;
		player->shown_us = time_us;
		camera_fly_home(camera, HOMING_SECONDS, time_us);
	}
	if (time_us >= slide_due_us(player)) {
		player->wish = 1;
		player->is_asked = false;
	}
	if (!camera_advance(camera, time_us) && !player->is_attended &&
	    player->programme->turn_speed != 0) {
		camera_keep_turning(camera, radians(player->programme->turn_speed), time_us);
		camera_advance(camera, time_us);
	}
}

/* The camera frames the model in its area. The rest of the screen shows what lies round that. */
struct view player_view(const struct player *player)
{
	struct area area = model_area_of(player);
	struct view view = camera_view(&player->camera);
	double width = player->width, height = player->height;
	struct mat4 to_area = mat4_identity();

	to_area.m[0][0] = (area.right - area.left) / width;
	to_area.m[1][1] = (area.bottom - area.top) / height;
	to_area.m[0][3] = (area.right + area.left) / width - 1;
	to_area.m[1][3] = 1 - (area.bottom + area.top) / height;
	view.projection = mat4_multiply(&to_area, &view.projection);
	return view;
}

struct vec2 player_project(const struct player *player, const struct view *view, struct vec3 point)
{
	struct vec3 seen = mat4_point(&view->projection, mat4_point(&view->orientation, point));

	return (struct vec2){ (seen.x + 1) / 2 * player->width, (1 - seen.y) / 2 * player->height };
}
