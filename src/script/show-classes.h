/* The classes that describe a show: show, slide and hotspot. */
#pragma once

#include "script/world.h"
#include "show/programme.h"

/* Whether it makes slides, or has a show's settings and no actors. */
bool script_has_show(const struct world *world);
/* Adds the slides and the settings. `path` is the script's, for a slide that has no other model. */
bool script_read_show(const struct world *world, const char *path, struct programme *programme,
		      struct error *error);
/* Gives a slide that the script did not make the class's defaults, but for its model and words. */
void script_apply_slide_defaults(const struct world *world, struct slide *slide);
/* With the workstation's lock held. 1 or -1 once after `show next!` or `previous!`, or else 0. */
int script_take_step(struct world *world);
