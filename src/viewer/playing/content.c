#include "viewer/playing/content.h"

#include <errno.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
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

bool content_is_one_file(const struct options *options)
{
	return !options->file || (options->file_count == 1 && !is_folder(options->file));
}

bool content_check_paths(const struct options *options, struct error *error)
{
	for (size_t i = 0; i < options->file_count && !options->locked; i++) {
		const char *path = options->files[i], *slash = strrchr(path, '/');

		if (is_folder(path) && (!slash || slash[1]) && access(path, F_OK) != 0) {
			error_set(error, "%s: cannot open: %s", path, strerror(errno));
			error_set_remedy(error, "%sto wait for a folder, end its name with /",
					 slash ? "" : "vitrine --help lists the commands; ");
			return false;
		}
	}
	return true;
}

static void warn_of_unused_pace(const struct options *options)
{
	if (options->sets_pace)
		log_message("warning: --slide-time, --idle-time and --turn-speed have no effect on "
			    "one model or a script, only on a folder or a list");
}

static void add_plain(struct content *content, const char *path)
{
	struct programme *programme = &content->programme;
	struct slide slide;

	free(programme->hint);
	*programme = (struct programme){ .is_plain = true };
	slide_init(&slide);
	slide.model = path ? alloc_string(path) : NULL;
	ARRAY_PUSH(&programme->slides, slide);
}

/* A folder that cannot be opened is an empty one, unless a picture of it was asked for. */
static bool add_path(struct content *content, const char *path, const struct options *options,
		     struct error *error)
{
	if (!is_folder(path)) {
		folder_add_file(&content->programme, path, &content->stamps);
	} else if (!folder_add_all(&content->programme, path, options_is_input_name,
				   &content->stamps, error)) {
		if (options->command != COMMAND_SHOW)
			return false;
		error_report(error);
	}
	return true;
}

static bool add_list(struct content *content, const struct options *options, struct error *error)
{
	for (size_t i = 0; i < options->file_count; i++) {
		if (!add_path(content, options->files[i], options, error))
			return false;
	}
	content->programme.idle_seconds = options->idle_seconds;
	content->programme.turn_speed = options->turn_speed;
	ARRAY_FOR_EACH (slide, &content->programme.slides)
		slide->seconds = options->slide_seconds;
	return true;
}

/* A show that makes no slides has one for each model beside its script. */
static bool add_neighbours(struct content *content, const char *script, const struct world *world,
			   struct error *error)
{
	char *copy = alloc_string(script);
	bool added = folder_add_all(&content->programme, dirname(copy), options_is_input_name,
				    &content->stamps, error);

	ARRAY_FOR_EACH (slide, &content->programme.slides)
		script_apply_slide_defaults(world, slide);
	free(copy);
	return added;
}

/* Only running a script tells whether it is a show or a scene. */
static bool add_script(struct content *content, const char *path, const struct options *options,
		       struct progress *progress, struct error *error)
{
	struct loaded_slide *loaded =
		loaded_slide_create(&(struct slide){ .model = (char *)path, .is_own_scene = true });
	bool succeeded = loaded_slide_read(loaded, options, progress, error);

	warn_of_unused_pace(options);
	stamps_finish(&content->stamps);
	content->stamps = stamps_copy(&loaded->stamps);
	if (!succeeded || !script_has_show(loaded->exhibit.world)) {
		add_plain(content, path);
		content->loaded = loaded;
		return succeeded;
	}
	succeeded = script_read_show(loaded->exhibit.world, path, &content->programme, error);
	ARRAY_FOR_EACH (slide, &content->programme.slides) {
		if (!slide->title && !slide->caption)
			label_find(slide, &content->stamps);
	}
	if (succeeded && content->programme.slides.count == 0)
		succeeded = add_neighbours(content, path, loaded->exhibit.world, error);
	loaded_slide_destroy(loaded);
	return succeeded;
}

static bool add_folder(struct content *content, const struct options *options,
		       struct progress *progress, struct error *error)
{
	char *script = folder_join(options->file, FOLDER_SCRIPT);

	stamps_add(&content->stamps, script);

	bool added = access(script, F_OK) == 0
			     ? add_script(content, script, options, progress, error)
			     : add_list(content, options, error);

	free(script);
	return added;
}

bool content_read(struct content *content, const struct options *options, struct progress *progress,
		  struct error *error)
{
	*content = (struct content){ 0 };
	programme_init(&content->programme);
	if (options->file_count > 1)
		return add_list(content, options, error);
	if (!content_is_one_file(options))
		return add_folder(content, options, progress, error);
	if (options->file && script_is_file(options->file))
		return add_script(content, options->file, options, progress, error);
	warn_of_unused_pace(options);
	add_plain(content, options->file);
	return true;
}

void content_finish(struct content *content)
{
	programme_finish(&content->programme);
	stamps_finish(&content->stamps);
	loaded_slide_destroy(content->loaded);
	*content = (struct content){ 0 };
}
