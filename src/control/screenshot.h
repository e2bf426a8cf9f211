#pragma once

#include "base/error.h"
#include "base/image.h"

/* A name that is not absolute lies beside the socket. The caller frees the path. */
char *screenshot_path(const char *socket_path, const char *name);
/* Makes a new file, whole or not at all. A client must not be able to replace one. */
bool screenshot_write(const struct image *picture, const char *path, struct error *error);
