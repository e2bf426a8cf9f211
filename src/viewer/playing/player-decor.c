/* Places a player's chrome for one frame. */
#include <assert.h>

#include "viewer/playing/player.h"

#define FAREWELL_US 700000
#define FIXED_SPRITES 6

static_assert(FIXED_SPRITES + 3 * SLIDE_MAX_HOTSPOTS <= DECOR_MAX_SPRITES,
	      "a decor holds a full slide");

struct decorator {
	struct player *player;
	struct decor *decor;
	bool is_changing;
};

static float fade(struct decorator *decorator, struct fader *fader, bool on)
{
	const struct player *player = decorator->player;

	decorator->is_changing |= fader_aim(fader, on, player->is_fresh, player->now_us);
	return fader_level(fader, player->now_us);
}

static void add(struct decorator *decorator, const struct sprite *sprite, struct area area,
		float opacity)
{
	decor_add(decorator->decor, (struct placement){ sprite, area.left, area.top, opacity });
}

static void add_placard(struct decorator *decorator, const struct placard *placard, float opacity)
{
	add(decorator, &placard->sprite, placard->area, opacity);
}

static struct area area_at(const struct sprite *sprite, int left, int top)
{
	return (struct area){ left, top, left + sprite->image.width, top + sprite->image.height };
}

static struct area mark_area(const struct player *player, const struct pin *pin)
{
	const struct sprite *mark = &player->chrome->pin;

	return area_at(mark, (int)pin->at.x - mark->image.width / 2,
		       (int)pin->at.y - mark->image.height / 2);
}

static bool overlap(struct area a, struct area b)
{
	return !area_is_empty(area_common(a, b));
}

static bool is_under_chrome(const struct player *player, struct area area)
{
	const struct chrome *chrome = player->chrome;
	const struct placard *placards[] = { player_card(player), &chrome->legend,
					     &chrome->position, &chrome->previous.plain,
					     &chrome->next.plain };

	for (size_t i = 0; i < ARRAY_LENGTH(placards); i++) {
		if (overlap(area, placards[i]->area))
			return true;
	}
	return player->hint_fader.is_on && overlap(area, chrome->hint.area);
}

static bool label_has_room(const struct player *player, size_t index, struct area area)
{
	if (area.left < player->chrome->margin ||
	    area.right > player->width - player->chrome->margin)
		return false;
	for (size_t i = 0; i < player->pin_count; i++) {
		const struct pin *other = &player->pins[i];

		if (i != index && other->mark_fader.is_on &&
		    overlap(area, mark_area(player, other)))
			return false;
		if (i < index && other->label_fader.is_on && overlap(area, other->label))
			return false;
	}
	return !is_under_chrome(player, area);
}

static struct area label_area(const struct player *player, size_t index)
{
	const struct pin *pin = &player->pins[index];
	const struct sprite *label = &player->chrome->hotspots[index].label;
	struct area mark = mark_area(player, pin);
	int margin = player->chrome->margin, gap = (mark.right - mark.left) / 8;
	int top = (int)pin->at.y - label->image.height / 2;

	return area_at(label,
		       pin->is_label_left ? mark.left - gap - label->image.width : mark.right + gap,
		       CLAMP(top, margin, player->height - margin - label->image.height));
}

/* A label starts on the side away from the middle, and changes sides only when it has to. */
static bool place_label(struct player *player, size_t index)
{
	struct pin *pin = &player->pins[index];
	struct area area = player->chrome->model_area;

	if (player->is_fresh || fader_level(&pin->label_fader, player->now_us) == 0)
		pin->is_label_left = 2 * pin->at.x < area.left + area.right;
	for (int side = 0; side < 2; side++) {
		if (label_has_room(player, index, label_area(player, index)))
			return true;
		pin->is_label_left = !pin->is_label_left;
	}
	return false;
}

static void add_mark(struct decorator *decorator, size_t index, const struct view *view)
{
	struct player *player = decorator->player;
	struct pin *pin = &player->pins[index];
	struct vec2 at = player_project(player, view, pin->point);
	bool is_on_screen = area_contains((struct area){ 0, 0, player->width, player->height }, at);
	bool is_lit = player->open == (int)index || player->pressed == (int)index;

	if (is_on_screen)
		pin->at = at;
	else
		pin->mark_fader = pin->label_fader = (struct fader){ 0 };

	struct area area = mark_area(player, pin);

	add(decorator, is_lit ? &player->chrome->open_pin : &player->chrome->pin, area,
	    fade(decorator, &pin->mark_fader,
		 is_on_screen && !pin->is_covered && !is_under_chrome(player, area)));
}

static void add_label(struct decorator *decorator, size_t index)
{
	struct player *player = decorator->player;
	struct pin *pin = &player->pins[index];
	bool is_shown =
		pin->mark_fader.is_on && player->open != (int)index && place_label(player, index);

	pin->label = label_area(player, index);
	if (pin->label.left < 0 || pin->label.right > player->width)
		pin->label_fader = (struct fader){ 0 };
	add(decorator, &player->chrome->hotspots[index].label, pin->label,
	    fade(decorator, &pin->label_fader, is_shown));
}

static void add_card(struct decorator *decorator, const struct placard *card, struct fader *fader)
{
	add_placard(decorator, card,
		    fade(decorator, fader, card == player_card(decorator->player)));
}

/* It stays lit while the slide that it asked for loads. */
static void add_button(struct decorator *decorator, const struct button *button, int target,
		       int direction)
{
	const struct player *player = decorator->player;
	bool is_lit = player->pressed == target || (player->is_asked && player->wish == direction);

	add(decorator, is_lit ? &button->pressed : &button->plain.sprite, button->plain.area, 1);
}

static void add_chrome(struct decorator *decorator)
{
	struct player *player = decorator->player;
	const struct chrome *chrome = player->chrome;
	struct view view = player_view(player);

	if (chrome->hint.sprite.serial)
		add_placard(decorator, &chrome->hint,
			    fade(decorator, &player->hint_fader, !player->is_attended));
	for (size_t i = 0; i < player->pin_count; i++)
		add_mark(decorator, i, &view);
	for (size_t i = 0; i < player->pin_count; i++)
		add_label(decorator, i);
	add_card(decorator, &chrome->card, &player->card_fader);
	for (size_t i = 0; i < player->pin_count; i++)
		add_card(decorator, &chrome->hotspots[i].card, &player->pins[i].card_fader);
	add_placard(decorator, &chrome->legend, 1);
	add_placard(decorator, &chrome->position, 1);
	add_button(decorator, &chrome->previous, TARGET_PREVIOUS, -1);
	add_button(decorator, &chrome->next, TARGET_NEXT, 1);
}

static void add_farewell(struct decorator *decorator)
{
	struct player *player = decorator->player;
	struct decor *decor = decorator->decor;

	if (player->farewell_frames < 2) {
		player->farewell_frames++;
		player->farewell_us = player->now_us;
	}

	double t = (double)(player->now_us - player->farewell_us) / FAREWELL_US;
	double gone = t * t * (3 - 2 * t);
	bool slides = player->transition == TRANSITION_SLIDE;

	if (t >= 1 || player->transition == TRANSITION_CUT)
		return;
	decor->farewell_opacity = slides ? 1 : (float)(1 - gone);
	decor->farewell_left = slides ? (int)(-player->direction * gone * player->width) : 0;
	decorator->is_changing = true;
}

bool player_decorate(struct player *player, struct decor *decor)
{
	struct decorator decorator = { player, decor, player->camera.motion != CAMERA_STILL };
	const struct sprite *backdrop = &player->chrome->backdrop;

	*decor = (struct decor){ .backdrop = backdrop->serial ? backdrop : NULL,
				 .farewell = player->farewell };
	if (player_chrome_fits(player)) {
		add_chrome(&decorator);
		add_farewell(&decorator);
	}
	player->is_fresh = false;
	return decorator.is_changing;
}
