/* Turns a model file into structures. */
#pragma once

#include "base/error.h"
#include "import/model.h"

/* How a file's numbers become colours. Zeroed, the file decides. */
struct coloring {
	const char *scalars; /* The name of an array, or "none". */
	double range[2];     /* At the ends of the colour map, unless the two are equal. */
};

struct import_options {
	bool ignore_colors; /* Leave out the file's colours, so that inherited ones show. */
	/*
	 * Optional. Called often, by one thread at a time, with a fraction that rises to 1.
	 * Returning false abandons the import, which then fails.
	 */
	bool (*progress)(void *context, double fraction);
	void *context;
	bool color_backs; /* Give back faces the colours of materials too, for when they are
			     distinguished. */
	/* Leave glTF's linear colours as they are, for classic shading has no gamma step. */
	bool is_classic;
	const char *other_extension; /* One that the caller reads itself, to offer with ours. */
	struct coloring coloring;
	const char *scene; /* Its name or number. NULL for the one that the file prefers. */
	/* Optional. The material that faces inherit. Without it, a file cannot set highlights. */
	const struct material *material;
	/* Optional. Called, with `context`, before each attempt to open a file. */
	void (*opened)(void *context, const char *path);
};

/* The type comes from the name's extension. A failure's message names file, place and cause. */
bool import_file(const char *path, const struct import_options *options, struct model *model,
		 struct error *error);
/* Whether the name ends as that of a model does. */
bool import_is_model_name(const char *path);
/* Whether it is that of a model, or of a part of one, in which nothing need mark the end. */
bool import_has_open_end(const char *path);
