#include "control/screenshot.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/png.h"

static char *beside(const char *path, const char *name)
{
	const char *slash = strrchr(path, '/');

	return alloc_format("%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name);
}

char *screenshot_path(const char *socket_path, const char *name)
{
	return *name == '/' ? alloc_string(name) : beside(socket_path, name);
}

bool screenshot_write(const struct image *picture, const char *path, struct error *error)
{
	char name[32];

	snprintf(name, sizeof(name), ".vitrine-%08x%08x", arc4random(), arc4random());

	char *folder = beside(path, "."), *temporary = beside(path, name);
	bool may_write = access(folder, W_OK) == 0;
	bool encoded = may_write && png_write(picture, temporary, error);
	bool written =
		encoded && renameat2(AT_FDCWD, temporary, AT_FDCWD, path, RENAME_NOREPLACE) == 0;

	if (!written && (encoded || !may_write))
		error_set(error, "cannot write %s: %s", path,
			  errno == EEXIST ? "a screenshot never replaces a file" : strerror(errno));
	if (encoded && !written)
		unlink(temporary);
	free(folder);
	free(temporary);
	return written;
}
