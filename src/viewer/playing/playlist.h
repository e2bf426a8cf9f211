/*
 * Decides what the live view should have, and gets it ready in the background: the slide on show as
 * its files now are, and the one after it. Main thread only.
 */
#pragma once

#include "show/watch.h"
#include "viewer/playing/live-view.h"

struct playlist;

/* The eventfd is written when a piece of work is done. */
struct playlist *playlist_create(const struct options *options, struct live_view *live,
				 int wake_fd);
/* After the live view has finished. False, freeing nothing, if a load will not stop. */
bool playlist_destroy(struct playlist *playlist);

struct watch *playlist_watch(const struct playlist *playlist);
/* When the watch has news. */
void playlist_review(struct playlist *playlist);
/* After anything has happened. Unless locked, false if a single file is bad at the start. */
bool playlist_tend(struct playlist *playlist, struct error *error);

/* Whether the live view has been offered anything yet. */
bool playlist_has_begun(const struct playlist *playlist);
/* Whether work is going on in the background. */
bool playlist_is_busy(const struct playlist *playlist);
/* Of the load in hand. Negative while there is nothing to show. */
int playlist_percent(const struct playlist *playlist);
