/* A list has a case on each line: its name, its file, and any look and view flags. */
#include "viewer/check/suite.h"

static char *path_beside(const char *list, const char *name)
{
	return alloc_format("%.*s%s", name[0] == '/' ? 0 : (int)(basename(list) - list), list,
			    name);
}

static bool add_case(struct suite *suite, const char *list, char **words, struct error *error)
{
	static char command[] = "check";
	struct check_case *added = ARRAY_EXTEND(&suite->cases, 1);
	struct options *options = alloc_zeroed(1, sizeof(*options));
	char *name = alloc_string(words[0]);

	*added = (struct check_case){ name, .options = options };
	if (strchr(".-", *name) || strchr(name, '/'))
		return FAIL(error, "the name \"%s\" must not hold a / or start with . or -", name);
	if (!words[1] || strchr("-", words[1][0]))
		return FAIL(error, "a line is NAME FILE [FLAG]..., and this one has no FILE");
	words[0] = command;
	if (!options_parse(words, options, error))
		return false;
	if (options->check.sets_run)
		return FAIL(error, "a case takes only --size, --slide, --hotspot and the look and "
				   "view flags");
	added->path = path_beside(list, options->file);
	if (options->environment_file)
		options->environment_file = added->environment =
			path_beside(list, options->environment_file);
	return options_load(options, error);
}

bool suite_read_list(struct suite *suite, const char *path, struct error *error)
{
	if (!list_read(&suite->list, path, error))
		return false;
	ARRAY_FOR_EACH (line, &suite->list.lines) {
		if (!add_case(suite, path, line->words, error)) {
			error_prefix(error, "%s:%zu:1: ", path, line->number);
			return false;
		}
	}
	return true;
}
