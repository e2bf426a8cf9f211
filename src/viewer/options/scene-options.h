/* Reads --light, --clip and --range. A failure's message follows the option's name. */
#pragma once

#include "viewer/options/options.h"

bool options_add_light(struct options *options, const char *text, struct error *error);
bool options_add_clip(struct options *options, const char *text, struct error *error);
bool options_set_range(struct options *options, const char *text, struct error *error);
