#include "viewer/bill.h"

#include <sys/stat.h>

#include "phigs/archive/load.h"
#include "show/folder.h"

/* One that is missing may be mounted later. Its name is all there is to go by. */
static bool is_folder(const char *path)
{
	const char *slash = strrchr(path, '/');
	struct stat status;

	return stat(path, &status) == 0 ? S_ISDIR(status.st_mode)
					: !strchr(slash ? slash : path, '.');
}

static bool is_model(const char *name)
{
	return import_is_model_name(name) || archive_is_file(name);
}

bool bill_is_one_file(const struct options *options)
{
	return !options->file || (options->file_count == 1 && !is_folder(options->file));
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
	} else if (!folder_add_all(&bill->programme, path, is_model, &bill->stamps, error)) {
		if (options->command != COMMAND_SHOW)
			return false;
		error_report(error);
	}
	return true;
}

bool bill_read(struct bill *bill, const struct options *options, struct progress *progress,
	       struct error *error)
{
	(void)progress;
	*bill = (struct bill){ 0 };
	programme_init(&bill->programme);
	if (bill_is_one_file(options)) {
		add_plain(bill, options->file);
		return true;
	}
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

void bill_finish(struct bill *bill)
{
	programme_finish(&bill->programme);
	stamps_finish(&bill->stamps);
	act_destroy(bill->act);
	*bill = (struct bill){ 0 };
}
