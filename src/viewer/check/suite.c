#include "viewer/check/suite.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <sys/stat.h>

#define GOLDEN_FOLDER "golden"

static void add_model(struct suite *suite, const struct options *options, const char *path,
		      const char *name)
{
	struct check_case added = { .name = alloc_string(name),
				    .options = alloc_copy(options, 1, sizeof(*options)),
				    .path = path ? alloc_string(path) : NULL };

	ARRAY_PUSH(&suite->cases, added);
}

static bool add_folder(struct suite *suite, const struct options *options, struct error *error)
{
	size_t length = strlen(options->file);
	FTS *walk = fts_open((char *[]){ options->files[0], NULL }, FTS_LOGICAL, NULL);
	bool fine = walk || FAIL(error, "%s: %s", options->file, strerror(errno));

	for (FTSENT *entry; fine && (entry = fts_read(walk));) {
		const char *name = entry->fts_path + length;
		int kind = entry->fts_info;

		if (entry->fts_level > 0 && entry->fts_name[0] == '.')
			fts_set(walk, entry, FTS_SKIP);
		else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
			fine = FAIL(error, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
		else if (!S_ISDIR(entry->fts_statp->st_mode) && options_is_input_name(name))
			add_model(suite, options, entry->fts_path, name + strspn(name, "/"));
	}
	if (walk)
		fts_close(walk);
	return fine;
}

static bool add_users_cases(struct suite *suite, const struct options *options, bool is_folder,
			    struct error *error)
{
	const char *path = options->file;

	if (is_folder)
		return add_folder(suite, options, error);
	if (options_is_input_name(path)) {
		add_model(suite, options, path, basename(path));
		return true;
	}
	if (!list_is_file(path))
		return FAIL(error, "%s: a suite is a folder, a model, or a list named *%s", path,
			    LIST_EXTENSION);
	if (options->check.sets_picture)
		return FAIL(error, "%s: a list gives each case's size, look and view on its line",
			    path);
	return suite_read_list(suite, path, error);
}

/* Each list has a folder of its own there, since two may well use one name. */
static void name_goldens(struct suite *suite, const struct options *options, bool is_folder)
{
	const char *path = options->file, *name = basename(path);
	bool is_list = suite->list.text != NULL;
	char *usual = is_folder ? alloc_format("%s%s" GOLDEN_FOLDER, path, *name ? "/" : "")
				: alloc_format("%.*s" GOLDEN_FOLDER, (int)(name - path), path);

	ARRAY_FOR_EACH (each, &suite->cases)
		each->golden = alloc_format("%s/%s%s%s.png",
					    options->check.golden ? options->check.golden : usual,
					    is_list ? name : "", is_list ? "/" : "", each->name);
	free(usual);
}

static int compare_names(const void *a, const void *b)
{
	return strcasecmp(((const struct check_case *)a)->name,
			  ((const struct check_case *)b)->name);
}

/* Letter case does not count, for the images may be checked out where it does not. */
static bool sort_cases(struct suite *suite, const char *path, struct error *error)
{
	struct check_case *cases = suite->cases.items;

	if (suite->cases.count == 0)
		return FAIL(error, "%s: there is no model or script in it", path);
	qsort(cases, suite->cases.count, sizeof(*cases), compare_names);
	for (size_t i = 1; i < suite->cases.count; i++) {
		if (compare_names(&cases[i - 1], &cases[i]) == 0)
			return FAIL(error, "%s: \"%s\" and \"%s\" would share a golden image", path,
				    cases[i - 1].name, cases[i].name);
	}
	return true;
}

static bool add_cases(struct suite *suite, const struct options *options, struct error *error)
{
	if (options->demo)
		add_model(suite, options, NULL, "demo");
	for (size_t i = 0; !options->file && !options->demo && i < specimen_count(); i++)
		ARRAY_PUSH(&suite->cases,
			   (struct check_case){ alloc_string(specimen_name(i)), .specimen = i });
	if (!options->file)
		return true;

	struct stat status;

	if (stat(options->file, &status) != 0)
		return FAIL(error, "%s: %s", options->file, strerror(errno));
	if (!add_users_cases(suite, options, S_ISDIR(status.st_mode), error))
		return false;
	name_goldens(suite, options, S_ISDIR(status.st_mode));
	return sort_cases(suite, options->file, error);
}

static void case_finish(struct check_case *check_case)
{
	case_unload(check_case);
	free(check_case->name);
	free(check_case->options);
	free(check_case->path);
	free(check_case->golden);
	free(check_case->environment);
}

/* Shards take turns, in the order of the names, so they are the same on every machine. */
static bool select_cases(struct suite *suite, const struct check_options *check,
			 struct error *error)
{
	size_t matched = 0, kept = 0;

	ARRAY_FOR_EACH (each, &suite->cases) {
		bool matches = !check->filter || fnmatch(check->filter, each->name, 0) == 0;

		if (matches && matched++ % (size_t)check->shard_count == (size_t)check->shard - 1)
			suite->cases.items[kept++] = *each;
		else
			case_finish(each);
	}
	suite->cases.count = kept;
	if (matched == 0) {
		error_set(error, "no case matches \"%s\"", check->filter);
		error_set_remedy(error, "--list prints their names");
		return false;
	}
	return kept > 0 || FAIL(error, "shard %d/%d is empty: there are only %zu cases",
				check->shard, check->shard_count, matched);
}

bool suite_init(struct suite *suite, const struct options *options, struct error *error)
{
	*suite = (struct suite){ 0 };
	return add_cases(suite, options, error) && select_cases(suite, &options->check, error);
}

void suite_finish(struct suite *suite)
{
	ARRAY_FOR_EACH (each, &suite->cases)
		case_finish(each);
	ARRAY_FINISH(&suite->cases);
	list_finish(&suite->list);
}

bool case_load(struct check_case *check_case, struct subject *subject, struct error *error)
{
	if (!check_case->options) {
		check_case->loaded_specimen = specimen_create(check_case->specimen, error);
		if (check_case->loaded_specimen)
			*subject = specimen_subject(check_case->loaded_specimen);
		return check_case->loaded_specimen != NULL;
	}
	/* So that it is the picture that `vitrine render` draws. */
	check_case->options->command = COMMAND_RENDER;
	check_case->options->frames = 0;
	check_case->options->file = check_case->path;
	check_case->posed = posed_model_create(check_case->options, error);
	if (check_case->posed)
		*subject = posed_model_subject(check_case->posed);
	return check_case->posed != NULL;
}

void case_unload(struct check_case *check_case)
{
	specimen_destroy(check_case->loaded_specimen);
	posed_model_destroy(check_case->posed);
	check_case->loaded_specimen = NULL;
	check_case->posed = NULL;
}
