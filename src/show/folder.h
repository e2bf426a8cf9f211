/* Slides made from files alone, with no script. */
#pragma once

#include "base/error.h"
#include "show/programme.h"
#include "show/stamps.h"

/* A folder that holds this script shows what it says, instead of all its models. */
#define FOLDER_SCRIPT "show.lymb"

/* If NAME.txt lies beside the slide's model, its first line is the title and the rest the caption.
 */
bool folder_find_label(struct slide *slide, struct stamps *stamps);
/* Adds a slide for the model. If it has no such label, the title comes from the name. */
void folder_add_file(struct programme *programme, const char *path, struct stamps *stamps);
/* The same for each model in a folder, in order of name. Hidden files are left out. */
bool folder_add_all(struct programme *programme, const char *path,
		    bool (*is_model)(const char *name), struct stamps *stamps, struct error *error);
/* The path of a file in a folder. The caller frees it. */
char *folder_join(const char *folder, const char *name);
