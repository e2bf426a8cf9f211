/* A slide's title and caption, from a text file or from a name. */
#pragma once

#include "show/programme.h"
#include "show/stamps.h"

/* Of a path, without its last name's extension. */
size_t label_stem_length(const char *path);
/* Reads NAME.txt beside the slide's model: the title on its first line, and then the caption. */
bool label_find(struct slide *slide, struct stamps *stamps);
/*
 * The model goes by the name that ends `name_end` bytes into its path: its own, or a folder's. Its
 * text may also lie beside any folder up to that one. With none, that name is the title.
 */
void label_provide(struct slide *slide, size_t name_end, struct stamps *stamps);
