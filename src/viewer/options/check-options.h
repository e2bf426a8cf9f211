/* The options of `vitrine render` and `vitrine check` that no other command has. */
#pragma once

#include <stdint.h>

#include "base/error.h"

struct options;

struct render_options {
	int32_t turntable, transparent, raw;
	double fps;	   /* 0 if it was not given. */
	int32_t tile_size; /* The same. */
};

struct check_options {
	int32_t update, list, allow_software, on_display;
	const char *golden, *failures, *junit, *html, *filter;
	int32_t tolerance;
	int32_t shard, shard_count; /* From 1. */
	double soak_seconds;	    /* 0 for no soak. */
	double max_slowdown, max_growth;

	/* Whether the options included any that change a picture, and any that do not. */
	bool sets_picture, sets_run;
};

bool options_set_shard(struct options *options, const char *text, struct error *error);
bool options_set_soak(struct options *options, const char *text, struct error *error);
/* Refuses options of `vitrine check` that would be ignored or do harm. */
bool options_suit_check(const struct options *options, struct error *error);
/* Whether `vitrine render` draws numbered frames. */
bool options_want_sequence(const struct options *options);
/* Whether those frames go on from --time, which otherwise holds the model still. */
bool options_play_from_time(const struct options *options);
