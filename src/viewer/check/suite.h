/* The cases that `vitrine check` runs: the built-in ones, a folder's, a list's, or one model. */
#pragma once

#include "check/list.h"
#include "check/specimen.h"
#include "viewer/render/posed-model.h"

struct check_case {
	char *name;
	size_t specimen;	 /* Which built-in scene, if there are no options. */
	struct options *options; /* They name the model. */
	char *path, *golden, *environment;

	/* While it is loaded, one of these. */
	struct specimen *loaded_specimen;
	struct posed_model *posed;
};

struct suite {
	ARRAY(struct check_case) cases;
	struct list list; /* The options of its cases point into it. */
};

/* Keeps those that pass the filter and are in the shard. Having none is a failure. */
bool suite_init(struct suite *suite, const struct options *options, struct error *error);
/* Also after a failure. */
void suite_finish(struct suite *suite);

/* The subject lasts until the case is unloaded. */
bool case_load(struct check_case *check_case, struct subject *subject, struct error *error);
void case_unload(struct check_case *check_case);

/* Adds a case for each line of the file. It sets their names, options and paths. */
bool suite_read_list(struct suite *suite, const char *path, struct error *error);
