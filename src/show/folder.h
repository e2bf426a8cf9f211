/* Slides made from files alone, with no script. */
#pragma once

#include "base/error.h"
#include "show/programme.h"
#include "show/stamps.h"

/*
 * Adds a slide for the model. If NAME.txt lies beside it, its first line is the title and the
 * rest the caption. Otherwise the title comes from the name.
 */
void folder_add_file(struct programme *programme, const char *path, struct stamps *stamps);
/* The same for each model in a folder, in order of name. Hidden files are left out. */
bool folder_add_all(struct programme *programme, const char *path,
		    bool (*is_model)(const char *name), struct stamps *stamps, struct error *error);
/* The path of a file in a folder. The caller frees it. */
char *folder_join(const char *folder, const char *name);
