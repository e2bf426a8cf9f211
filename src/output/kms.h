/* Puts framebuffers on a card's displays, through the atomic calls or the legacy ones. */
#pragma once

#include "output/route.h"

/* Each call gives 0 or a negative errno value. */
struct kms {
	/*
	 * Switches these routes on and everything else off, whatever the last master left. Returns
	 * once their framebuffers are on screen.
	 */
	int (*set)(const struct card *card, const struct routes *routes);
	/* Returns at once. The card then sends one event, which carries `context`. */
	int (*flip)(const struct card *card, const struct route *route, void *context);
};

extern const struct kms kms_atomic, kms_legacy;

struct modifiers {
	ARRAY(uint64_t) all;
};

/* The layouts that a route's plane can scan out. If none, the driver chooses one implicitly. */
struct modifiers kms_list_modifiers(const struct card *card, const struct route *route,
				    uint32_t format);
