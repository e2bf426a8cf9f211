/* What the files and folders on the command line come to. */
#pragma once

#include "viewer/act.h"

struct bill {
	struct programme programme;
	struct stamps stamps;
	struct act *act; /* If a script was run and is no show: what that gave. */
};

/* Whether they name one file or none, rather than a folder or a list. */
bool bill_is_one_file(const struct options *options);
/* For the start. Only a kiosk waits for a missing folder unasked: a person has more likely
 * mistyped. */
bool bill_check_paths(const struct options *options, struct error *error);
/* Finish it even on failure, when its stamps still say which files were tried. */
bool bill_read(struct bill *bill, const struct options *options, struct progress *progress,
	       struct error *error);
void bill_finish(struct bill *bill);
