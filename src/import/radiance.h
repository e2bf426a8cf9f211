/* Radiance pictures (.hdr), as panoramas that light a model. */
#pragma once

#include "base/error.h"
#include "scene/environment.h"

#define RADIANCE_MAX_SIDE 32768

/* The caller destroys the result. NULL, with an error that names the file, if it cannot be read. */
struct environment *radiance_load(const char *path, struct error *error);
/* The same for tables, which only borrow it: each path is read once, and kept until exit. */
const struct environment *radiance_keep(const char *path, struct error *error);
