/* The commands and options, as data. Parsing, range checks and help all read these tables. */
#pragma once

#include "viewer/options/options.h"
#include "viewer/options/value.h"

#define EXIT_STATUSES "0 done, 1 the work failed, 2 the command line was wrong."

struct command_info {
	const char *name; /* Empty for the command that needs none. */
	const char *operands, *help;
};

/* Options are listed, and taken by commands, a group at a time. */
struct option_group {
	const char *title;
	unsigned commands; /* Bit N stands for command N. */
	bool has_back;	   /* Each option has a --back- twin, for the other side of a face. */
	const struct option_info *options; /* Ends with a NULL name. */
	bool leaves_picture; /* Though they go with drawing, they do not change what is drawn. */
};

struct option_info {
	const char *name;
	const struct value_type *type;
	size_t offset; /* Of the value in struct options. */
	const char *help;
	/* For a value with a syntax of its own: reads and keeps one value, in place of `offset`. */
	bool (*add)(struct options *options, const char *text, struct error *error);
};

extern const struct command_info command_infos[COMMAND_COUNT];
/* Ends with a NULL title. */
extern const struct option_group option_groups[];
/* The KEY=VALUE settings of --light. */
extern const struct option_info light_settings[];

/* Stores the value at its offset from `base`. A failure's message follows the option's name. */
bool option_set(const struct option_info *option, const char *text, void *base,
		struct error *error);

/* What applies if the option is not given. It may be empty. */
struct phrase option_usual_value(const struct option_info *option, const struct options *defaults);
bool command_draws(enum command command);

static inline bool option_group_applies(const struct option_group *group, enum command command)
{
	return group->commands >> command & 1;
}
