/* Slides made from files alone, with no script. */
#pragma once

#include "base/error.h"
#include "show/label.h"

/* A folder that holds this script shows what it says, instead of all its models. */
#define FOLDER_SCRIPT "show.lymb"

/* Adds a slide for the model, with its label. */
void folder_add_file(struct programme *programme, const char *path, struct stamps *stamps);
/* The same for each model in a folder and its subfolders, by the rules of docs/shows.md. */
bool folder_add_all(struct programme *programme, const char *path,
		    bool (*is_model)(const char *name), struct stamps *stamps, struct error *error);
/* The path of a file in a folder. The caller frees it. */
char *folder_join(const char *folder, const char *name);
