/* Commits, legacy calls, vertical blanks, and what reaches the glass. */
#include "fake/kms.h"

#include <errno.h>
#include <string.h>
#include <xf86drm.h>

#include "base/array.h"

#define NEVER UINT64_MAX
#define FIRST_BLOB 100

struct scanout {
	struct image picture; /* As it was when it went on show. */
	uint32_t framebuffer;
	uint64_t flip_us; /* When the flip under way completes; 0 if there is none. */
	struct fake_file *flipper;
	void *context;
};

static struct card {
	struct kms_state state;
	struct scanout scanouts[FAKE_CRTCS];
} cards[FAKE_CARDS];

static drmModeModeInfo blobs[8];

struct setting {
	uint32_t object, property;
	uint64_t value;
};

struct request {
	ARRAY(struct setting) settings;
};

const struct kms_state *kms_state(int card)
{
	return &cards[card].state;
}

static struct image read_framebuffer(uint32_t id)
{
	const struct fake_buffer *buffer = framebuffer_find(id);

	if (!buffer)
		return (struct image){ 0 };

	struct image image = { (int)buffer->width, (int)buffer->height,
			       alloc_array((size_t)buffer->width * buffer->height, 4) };

	for (size_t y = 0; y < buffer->height; y++) {
		for (size_t x = 0; x < buffer->width; x++) {
			uint32_t pixel = buffer->pixels[y * buffer->stride / 4 + x];

			image.pixels[y * buffer->width + x] =
				(struct rgba8){ (uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8),
						(uint8_t)pixel, 255 };
		}
	}
	return image;
}

static void put_on_show(struct scanout *scanout, uint32_t framebuffer)
{
	struct image last = read_framebuffer(scanout->framebuffer);

	fake_require(!last.pixels || memcmp(last.pixels, scanout->picture.pixels,
					    (size_t)last.width * (size_t)last.height * 4) == 0,
		     "nothing draws into the buffer on show");
	free(last.pixels);
	free(scanout->picture.pixels);
	scanout->picture = read_framebuffer(framebuffer);
	scanout->framebuffer = framebuffer;
}

static uint64_t period_us(int card, int crtc)
{
	return 1000000 / MAX(cards[card].state.modes[crtc].clock, 1);
}

/* The CRTCs are out of step with each other. */
static uint64_t next_vblank_us(int card, int crtc)
{
	uint64_t period = period_us(card, crtc), phase = (uint64_t)crtc * 5000;

	return (fake_now_us() - phase) / period * period + period + phase;
}

uint64_t fake_next_vblank_us(int card, int connector)
{
	return next_vblank_us(card,
			      (int)cards[card].state.values[FIRST_CONNECTOR + connector][CRTC_ID] -
				      FIRST_CRTC);
}

static void complete_flip(int card, int crtc)
{
	struct scanout *scanout = &cards[card].scanouts[crtc];
	struct fake_file *file = scanout->flipper;

	if (!scanout->flip_us)
		return;
	scanout->flip_us = 0;
	put_on_show(scanout, (uint32_t)cards[card].state.values[FIRST_PLANE + crtc][FB_ID]);
	if (file &&
	    fake_require(file->event_count < ARRAY_LENGTH(file->events), "events are read")) {
		file->events[file->event_count++] =
			(struct fake_event){ (uint32_t)(FIRST_CRTC + crtc),
					     (uint32_t)(fake_now_us() / period_us(card, crtc)),
					     scanout->context };
		bell_ring(file->fd);
	}
}

#define FOR_EACH_CRTC(card, crtc)                          \
	for (int(card) = 0; (card) < FAKE_CARDS; (card)++) \
		for (int(crtc) = 0; (crtc) < FAKE_CRTCS; (crtc)++)

uint64_t kms_next_flip_us(void)
{
	uint64_t next_us = NEVER;

	FOR_EACH_CRTC(card, crtc)
	{
		if (cards[card].scanouts[crtc].flip_us)
			next_us = MIN(next_us, cards[card].scanouts[crtc].flip_us);
	}
	return next_us;
}

void kms_complete_flips(void)
{
	FOR_EACH_CRTC(card, crtc)
	{
		if (cards[card].scanouts[crtc].flip_us <= fake_now_us())
			complete_flip(card, crtc);
	}
}

int drmHandleEvent(int fd, drmEventContextPtr evctx)
{
	struct fake_file *file = file_find(fd);

	bell_hush(fd);
	for (size_t i = 0; i < file->event_count; i++)
		evctx->page_flip_handler2(fd, file->events[i].sequence, 0, 0, file->events[i].crtc,
					  file->events[i].context);
	file->event_count = 0;
	return 0;
}

static void switch_off(struct kms_state *state, int crtc)
{
	for (size_t object = 0; object < OBJECT_END; object++) {
		if (state->values[object][CRTC_ID] == (uint64_t)FIRST_CRTC + (uint64_t)crtc)
			state->values[object][CRTC_ID] = state->values[object][FB_ID] = 0;
	}
	state->values[FIRST_CRTC + crtc][ACTIVE] = state->values[FIRST_CRTC + crtc][MODE_ID] = 0;
}

static void switch_on(struct kms_state *state, int crtc, uint32_t connector, uint32_t framebuffer,
		      drmModeModeInfo mode)
{
	uint64_t *plane = state->values[FIRST_PLANE + crtc];

	state->values[connector][CRTC_ID] = plane[CRTC_ID] = (uint64_t)FIRST_CRTC + (uint64_t)crtc;
	state->values[FIRST_CRTC + crtc][ACTIVE] = state->values[FIRST_CRTC + crtc][MODE_ID] = 1;
	state->modes[crtc] = mode;
	plane[FB_ID] = framebuffer;
	plane[SRC_W] = (plane[CRTC_W] = mode.hdisplay) << 16;
	plane[SRC_H] = (plane[CRTC_H] = mode.vdisplay) << 16;
}

void kms_reset(int card)
{
	for (int crtc = 0; crtc < FAKE_CRTCS; crtc++)
		free(cards[card].scanouts[crtc].picture.pixels);
	cards[card] = (struct card){ 0 };
}

void kms_forget_framebuffer(uint32_t id)
{
	FOR_EACH_CRTC(card, crtc)
	{
		struct scanout *scanout = &cards[card].scanouts[crtc];
		bool is_latest = cards[card].state.values[FIRST_PLANE + crtc][FB_ID] == id;

		if (is_latest || scanout->framebuffer == id)
			complete_flip(card, crtc);
		if (scanout->framebuffer == id)
			put_on_show(scanout, 0);
		if (is_latest)
			switch_off(&cards[card].state, crtc);
	}
}

void kms_forget_file(const struct fake_file *file)
{
	FOR_EACH_CRTC(card, crtc)
	{
		if (cards[card].scanouts[crtc].flipper == file)
			cards[card].scanouts[crtc].flipper = NULL;
	}
}

/* The other master drives the first connector from the second CRTC, and shows a cursor. */
void kms_scramble(int card, bool by_other_master)
{
	struct kms_state *state = &cards[card].state;
	drmModeModeInfo modes[3];

	for (int crtc = 0; crtc < FAKE_CRTCS; crtc++) {
		complete_flip(card, crtc);
		put_on_show(&cards[card].scanouts[crtc], 0);
		if (by_other_master)
			switch_off(state, crtc);
	}
	if (!by_other_master || !kms_list_modes(&fake_cards[card].monitors[0], modes))
		return;
	switch_on(state, 1, FIRST_CONNECTOR, FOREIGN_FRAMEBUFFER, modes[2]);
	state->values[CURSOR_PLANE][CRTC_ID] = FIRST_CRTC + 1;
	state->values[CURSOR_PLANE][FB_ID] = FOREIGN_FRAMEBUFFER;
	state->values[FIRST_PLANE + 1][ROTATION] =
		fake_cards[card].is_legacy ? 0 : DRM_MODE_ROTATE_180;
}

static bool is_valid_crtc(const struct fake_card *card, const struct kms_state *state, int crtc)
{
	const uint64_t id = (uint64_t)FIRST_CRTC + (uint64_t)crtc,
		       *plane = state->values[FIRST_PLANE + crtc];
	const struct fake_buffer *buffer = framebuffer_find((uint32_t)plane[FB_ID]);
	const drmModeModeInfo *mode = &state->modes[crtc];
	bool is_active = state->values[id][ACTIVE], has_connector = false;

	for (uint32_t connector = FIRST_CONNECTOR; connector < FIRST_CRTC; connector++) {
		if (state->values[connector][CRTC_ID] != id)
			continue;
		if (!(kms_possible_crtcs(connector) >> crtc & 1))
			return false;
		has_connector = true;
	}
	if (is_active != has_connector || is_active != (state->values[id][MODE_ID] != 0))
		return false;
	if (!is_active)
		return !plane[CRTC_ID] && !plane[FB_ID] &&
		       state->values[CURSOR_PLANE][CRTC_ID] != id;
	if (plane[FB_ID] == FOREIGN_FRAMEBUFFER)
		return true;
	return buffer && plane[CRTC_ID] == id && buffer->width == mode->hdisplay &&
	       buffer->height == mode->vdisplay && plane[CRTC_W] == mode->hdisplay &&
	       plane[CRTC_H] == mode->vdisplay && plane[SRC_W] == plane[CRTC_W] << 16 &&
	       plane[SRC_H] == plane[CRTC_H] << 16 &&
	       !(buffer->modifier == TILED_MODIFIER &&
		 card->modifiers == MODIFIERS_REFUSED_BY_MODE_SET);
}

static int set_state(const struct fake_file *file, const struct kms_state *state)
{
	struct fake_card *card = &fake_cards[file->card];
	int lit = 0;

	if (refuse_unless_master(file))
		return -errno;
	for (int crtc = 0; crtc < FAKE_CRTCS; crtc++) {
		if (!is_valid_crtc(card, state, crtc))
			return refuse(EINVAL);
		lit += state->values[FIRST_CRTC + crtc][ACTIVE] != 0;
	}
	if (lit && (card->mode_set_error || (card->max_lit && lit > card->max_lit)))
		return refuse(card->mode_set_error ? card->mode_set_error : ENOSPC);
	for (int crtc = 0; crtc < FAKE_CRTCS; crtc++) {
		complete_flip(file->card, crtc);
		put_on_show(&cards[file->card].scanouts[crtc],
			    (uint32_t)state->values[FIRST_PLANE + crtc][FB_ID]);
	}
	cards[file->card].state = *state;
	for (int i = 0; i < FAKE_CONNECTORS; i++) {
		card->monitors[i].needs_mode_set &= !state->values[FIRST_CONNECTOR + i][CRTC_ID];
		card->monitors[i].has_bad_link = state->values[FIRST_CONNECTOR + i][LINK_STATUS];
	}
	fake_tally.mode_sets++;
	return 0;
}

static int flip(struct fake_file *file, int crtc, uint32_t framebuffer, void *context)
{
	struct fake_card *card = &fake_cards[file->card];
	struct scanout *scanout = &cards[file->card].scanouts[crtc];
	struct kms_state *state = &cards[file->card].state;

	if (refuse_unless_master(file))
		return -errno;
	if (!fake_require(!scanout->flip_us, "a CRTC has one flip at a time"))
		return refuse(EBUSY);
	if (card->failing_flips > 0 && card->failing_flips--)
		return refuse(card->flip_error);
	if (card->refuses_flips || !state->values[FIRST_CRTC + crtc][ACTIVE] ||
	    state->values[FIRST_PLANE + crtc][FB_ID] == FOREIGN_FRAMEBUFFER)
		return refuse(EINVAL);
	fake_tally.flips++;
	if (card->lost_flips > 0 && card->lost_flips--)
		return 0;
	state->values[FIRST_PLANE + crtc][FB_ID] = framebuffer;
	scanout->flip_us = next_vblank_us(file->card, crtc);
	scanout->flipper = file;
	scanout->context = context;
	return 0;
}

int drmModePageFlip(int fd, uint32_t crtc_id, uint32_t fb_id, UNUSED uint32_t flags,
		    void *user_data)
{
	return flip(file_find(fd), (int)crtc_id - FIRST_CRTC, fb_id, user_data);
}

/* The CRTC takes the connector from any other, and a bad link is trained again. */
int drmModeSetCrtc(int fd, uint32_t crtcId, uint32_t bufferId, UNUSED uint32_t x, UNUSED uint32_t y,
		   uint32_t *connectors, int count, drmModeModeInfoPtr mode)
{
	struct kms_state state = cards[file_find(fd)->card].state;
	int crtc = (int)crtcId - FIRST_CRTC;

	switch_off(&state, crtc);
	for (int i = 0; i < count; i++) {
		uint64_t *connector = state.values[connectors[i]];

		if (connector[CRTC_ID])
			switch_off(&state, (int)connector[CRTC_ID] - FIRST_CRTC);
		switch_on(&state, crtc, connectors[i], bufferId, *mode);
		connector[LINK_STATUS] = DRM_MODE_LINK_STATUS_GOOD;
	}
	return set_state(file_find(fd), &state);
}

int drmModeObjectSetProperty(int fd, uint32_t object_id, UNUSED uint32_t object_type,
			     uint32_t property_id, uint64_t value)
{
	if (refuse_unless_master(file_find(fd)))
		return -errno;
	cards[file_find(fd)->card].state.values[object_id][property_id] = value;
	return 0;
}

int drmModeSetCursor(UNUSED int fd, UNUSED uint32_t crtcId, UNUSED uint32_t bo_handle,
		     UNUSED uint32_t width, UNUSED uint32_t height)
{
	return 0;
}

int drmModeCreatePropertyBlob(UNUSED int fd, const void *data, size_t size, uint32_t *id)
{
	uint32_t index = 0;

	while (blobs[index].clock)
		index++;
	memcpy(&blobs[index], data, size);
	*id = FIRST_BLOB + index;
	fake_tally.held++;
	return 0;
}

int drmModeDestroyPropertyBlob(UNUSED int fd, uint32_t id)
{
	blobs[id - FIRST_BLOB].clock = 0;
	fake_tally.held--;
	return 0;
}

drmModeAtomicReqPtr drmModeAtomicAlloc(void)
{
	return alloc_zeroed(1, sizeof(struct request));
}

void drmModeAtomicFree(drmModeAtomicReqPtr req)
{
	ARRAY_FINISH(&((struct request *)req)->settings);
	free(req);
}

int drmModeAtomicAddProperty(drmModeAtomicReqPtr req, uint32_t object_id, uint32_t property_id,
			     uint64_t value)
{
	if (!object_id || !property_id)
		return -EINVAL;
	ARRAY_PUSH(&((struct request *)req)->settings,
		   (struct setting){ object_id, property_id, value });
	return 1;
}

int drmModeAtomicCommit(int fd, drmModeAtomicReqPtr req, uint32_t flags, void *user_data)
{
	const struct request *request = (struct request *)req;
	const struct setting *first = request->settings.items;
	struct fake_file *file = file_find(fd);
	struct kms_state state = cards[file->card].state;

	if (!file->is_atomic || !first)
		return refuse(EINVAL);
	if (!(flags & DRM_MODE_ATOMIC_ALLOW_MODESET)) {
		fake_require(request->settings.count == 1 && first->property == FB_ID &&
				     flags == (DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT),
			     "a commit that sets no mode is a flip");
		if (fake_cards[file->card].refuses_atomic_flips)
			return refuse(EINVAL);
		return flip(file, (int)first->object - FIRST_PLANE, (uint32_t)first->value,
			    user_data);
	}
	ARRAY_FOR_EACH (setting, &request->settings) {
		state.values[setting->object][setting->property] = setting->value;
		if (setting->property == MODE_ID && setting->value)
			state.modes[setting->object - FIRST_CRTC] =
				blobs[setting->value - FIRST_BLOB];
	}
	return set_state(file, &state);
}

void fake_plug(int card, int connector, int width, int height, int hz)
{
	struct fake_monitor *monitor = &fake_cards[card].monitors[connector];

	*monitor = (struct fake_monitor){ width, height, hz, monitor->orientation,
					  .needs_mode_set = true };
	cards[card].state.values[FIRST_CONNECTOR + connector][LINK_STATUS] =
		DRM_MODE_LINK_STATUS_GOOD;
	udev_announce("change");
}

void fake_unplug(int card, int connector)
{
	fake_plug(card, connector, 0, 0, 0);
}

void fake_break_link(int card, int connector)
{
	fake_cards[card].monitors[connector].has_bad_link = true;
	cards[card].state.values[FIRST_CONNECTOR + connector][LINK_STATUS] =
		DRM_MODE_LINK_STATUS_BAD;
	udev_announce("change");
}

/* A stray cursor or a plane left upside down counts as no picture. */
const struct image *fake_screen(int card, int connector)
{
	const struct fake_monitor *monitor = &fake_cards[card].monitors[connector];
	const struct kms_state *state = &cards[card].state;
	uint64_t id = state->values[FIRST_CONNECTOR + connector][CRTC_ID], crtc = id - FIRST_CRTC;

	if (!id || !monitor->width || monitor->has_bad_link || monitor->needs_mode_set ||
	    state->values[CURSOR_PLANE][CRTC_ID] == id ||
	    state->values[FIRST_PLANE + crtc][ROTATION] > DRM_MODE_ROTATE_0)
		return NULL;
	return cards[card].scanouts[crtc].picture.pixels ? &cards[card].scanouts[crtc].picture
							 : NULL;
}
