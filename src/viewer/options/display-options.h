/* The part of the command line that is about the display. */
#pragma once

#include "viewer/options/options.h"
#include "ws/workstation.h"

/* The caller adds the store and the listeners. */
struct workstation_options options_for_display(const struct options *options);
/* Reads HH:MM-HH:MM. A failure's message follows the option's name. */
bool options_set_night(struct options *options, const char *text, struct error *error);
