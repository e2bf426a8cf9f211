/* Which file each picture of `vitrine render` goes to. */
#pragma once

#include "viewer/options/options.h"

/* `input` is NULL for the demo. The caller frees the path. */
char *naming_path(const struct options *options, const char *input, int frame);
/* Whether the paths come from the inputs' names, so that their folders are ours to make. */
bool naming_follows_input(const struct options *options);
/* Refuses an -o that would give two inputs one file, or a picture the name of a model. */
bool naming_check(const struct options *options, struct error *error);
