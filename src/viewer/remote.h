/* The control socket, as the viewer opens it. */
#pragma once

#include "viewer/stage.h"

/* Not having the default socket is no failure. Call it before the stage is offered anything. */
bool remote_open(struct stage *stage, struct error *error);
/* Before stage_finish(). */
void remote_close(struct stage *stage);

/* From the stage's listener. `at` is in pixels. */
void remote_report_tap(struct stage *stage, struct vec2 at);
