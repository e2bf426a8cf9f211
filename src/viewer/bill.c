#include "viewer/bill.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "script/show-classes.h"
#include "show/folder.h"

/* One that is missing may be mounted later. Its name is all there is to go by. */
static bool is_folder(const char *path)
{
	const char *slash = strrchr(path, '/');
	struct stat status;

	return stat(path, &status) == 0 ? S_ISDIR(status.st_mode)
					: !strchr(slash ? slash : path, '.');
}

bool bill_is_one_file(const struct options *options)
{
	return !options->file || (options->file_count == 1 && !is_folder(options->file));
}

bool bill_check_paths(const struct options *options, struct error *error)
{
	for (size_t i = 0; i < options->file_count && !options->locked; i++) {
		const char *path = options->files[i], *slash = strrchr(path, '/');

		if (is_folder(path) && (!slash || slash[1]) && access(path, F_OK) != 0) {
			error_set(error, "%s: cannot open: %s", path, strerror(errno));
			error_set_remedy(error, "to wait for a folder, end its name with /");
			return false;
		}
	}
	return true;
}

static void add_plain(struct bill *bill, const char *path)
{
	struct programme *programme = &bill->programme;
	struct slide slide;

	free(programme->hint);
	*programme = (struct programme){ .is_plain = true };
	slide_init(&slide);
	slide.model = path ? alloc_string(path) : NULL;
	ARRAY_PUSH(&programme->slides, slide);
}

/* A folder that cannot be opened is an empty one, unless a picture of it was asked for. */
static bool add_path(struct bill *bill, const char *path, const struct options *options,
		     struct error *error)
{
	if (!is_folder(path)) {
		folder_add_file(&bill->programme, path, &bill->stamps);
	} else if (!folder_add_all(&bill->programme, path, options_is_input_name, &bill->stamps,
				   error)) {
		if (options->command != COMMAND_SHOW)
			return false;
		error_report(error);
	}
	return true;
}

static bool add_list(struct bill *bill, const struct options *options, struct error *error)
{
	for (size_t i = 0; i < options->file_count; i++) {
		if (!add_path(bill, options->files[i], options, error))
			return false;
	}
	bill->programme.idle_seconds = options->idle_seconds;
	bill->programme.turn_speed = options->turn_speed;
	ARRAY_FOR_EACH (slide, &bill->programme.slides)
		slide->seconds = options->slide_seconds;
	return true;
}

/* Only running a script tells whether it is a show or a scene. */
static bool add_script(struct bill *bill, const char *path, const struct options *options,
		       struct progress *progress, struct error *error)
{
	struct act *act =
		act_create(&(struct slide){ .model = (char *)path, .is_own_scene = true });
	bool succeeded = act_load(act, options, progress, error);

	stamps_finish(&bill->stamps);
	bill->stamps = stamps_copy(&act->stamps);
	if (!succeeded || !script_has_show(act->exhibit.world)) {
		add_plain(bill, path);
		bill->act = act;
		return succeeded;
	}
	succeeded = script_read_show(act->exhibit.world, path, &bill->programme, error);
	act_destroy(act);
	ARRAY_FOR_EACH (slide, &bill->programme.slides) {
		if (!slide->title && !slide->caption)
			folder_find_label(slide, &bill->stamps);
	}
	return succeeded;
}

static bool add_folder(struct bill *bill, const struct options *options, struct progress *progress,
		       struct error *error)
{
	char *script = folder_join(options->file, FOLDER_SCRIPT);

	stamps_add(&bill->stamps, script);

	bool added = access(script, F_OK) == 0 ? add_script(bill, script, options, progress, error)
					       : add_list(bill, options, error);

	free(script);
	return added;
}

bool bill_read(struct bill *bill, const struct options *options, struct progress *progress,
	       struct error *error)
{
	*bill = (struct bill){ 0 };
	programme_init(&bill->programme);
	if (options->file_count > 1)
		return add_list(bill, options, error);
	if (!bill_is_one_file(options))
		return add_folder(bill, options, progress, error);
	if (options->file && script_is_file(options->file))
		return add_script(bill, options->file, options, progress, error);
	add_plain(bill, options->file);
	return true;
}

void bill_finish(struct bill *bill)
{
	programme_finish(&bill->programme);
	stamps_finish(&bill->stamps);
	act_destroy(bill->act);
	*bill = (struct bill){ 0 };
}
