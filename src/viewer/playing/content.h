/* What the files and folders on the command line come to. */
#pragma once

#include "viewer/playing/loaded-slide.h"

struct content {
	struct programme programme;
	struct stamps stamps;
	struct loaded_slide *loaded; /* If a script was run and is no show: what that gave. */
};

/* Whether they name one file or none, rather than a folder or a list. */
bool content_is_one_file(const struct options *options);
/* For the start. Only a kiosk waits unasked for a missing folder, which may be a typing slip. */
bool content_check_paths(const struct options *options, struct error *error);
/* Finish it even on failure, when its stamps still say which files were tried. */
bool content_read(struct content *content, const struct options *options, struct progress *progress,
		  struct error *error);
void content_finish(struct content *content);
