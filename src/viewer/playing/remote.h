/* The control socket, as the viewer opens it. */
#pragma once

#include "viewer/playing/live-view.h"

/* Not having the default socket is no failure. Call it before the live view is offered anything. */
bool remote_open(struct live_view *live, struct error *error);
/* Before live_view_finish(). */
void remote_close(struct live_view *live);

/* From the live view's listener. `at` is in pixels. */
void remote_report_tap(struct live_view *live, struct vec2 at);
