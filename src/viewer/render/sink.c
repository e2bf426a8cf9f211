#include "viewer/render/sink.h"

#include <string.h>
#include <sys/stat.h>

#include "base/alloc.h"
#include "viewer/render/naming.h"

/* 0 if it is no regular file. */
static uint64_t identity_of(const char *path)
{
	struct stat status;

	if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
		return 0;
	return (uint64_t)status.st_ino ^ (uint64_t)status.st_dev << 44;
}

static void drop_picture(struct sink *sink)
{
	png_writer_destroy(sink->png);
	sink->png = NULL;
	outfile_abandon(&sink->file);
}

static bool begin_png(struct sink *sink, const char *path, struct error *error)
{
	const struct options *options = sink->options;
	uint64_t identity = identity_of(path);

	drop_picture(sink);
	/* Links, frame numbers or a file system that ignores case can make two names one. */
	if (identity && map_get(&sink->written, identity))
		return FAIL(error, "%s already holds another picture of this run", path);
	sink->png = png_writer_create(&sink->file, options->size.width, options->size.height,
				      options->render.transparent);
	return (!naming_follows_input(options) || outfile_make_folders(path, error)) &&
	       outfile_open(&sink->file, path, error);
}

static bool end_png(struct sink *sink, const char *path, struct error *error)
{
	if (!outfile_commit(&sink->file, error))
		return false;
	map_put(&sink->written, identity_of(path), sink);
	return true;
}

static bool write_png(struct sink *sink, const struct delivery *delivery, struct error *error)
{
	return (delivery->top > 0 || begin_png(sink, delivery->path, error)) &&
	       png_writer_add(sink->png, &delivery->band, error) &&
	       (sink->is_mid_picture || end_png(sink, delivery->path, error));
}

static bool write_raw(struct sink *sink, const struct delivery *delivery, struct error *error)
{
	const struct image *band = &delivery->band;

	return (sink->file.stream || outfile_open(&sink->file, delivery->path, error)) &&
	       outfile_write(&sink->file, band->pixels,
			     (size_t)band->width * (size_t)band->height * sizeof(*band->pixels),
			     error);
}

static void *deliver(void *context)
{
	struct sink *sink = context;
	struct delivery *delivery = &sink->delivery;

	sink->is_mid_picture = delivery->top + delivery->band.height < sink->options->size.height;
	sink->has_failed = sink->options->render.raw ? !write_raw(sink, delivery, &sink->error)
						     : !write_png(sink, delivery, &sink->error);
	if (sink->has_failed)
		drop_picture(sink);
	free(delivery->path);
	free(delivery->band.pixels);
	return NULL;
}

void sink_put(struct sink *sink, struct delivery delivery)
{
	sink->delivery = delivery;
	task_start(&sink->task, deliver, sink);
}

bool sink_wait(struct sink *sink, struct error *error)
{
	task_wait(&sink->task);
	if (!sink->has_failed)
		return true;
	sink->has_failed = false;
	*error = sink->error;
	return false;
}

bool sink_finish(struct sink *sink, bool keeps_stream, struct error *error)
{
	bool done = !sink->file.stream || sink->is_mid_picture || !keeps_stream ||
		    outfile_commit(&sink->file, error);

	drop_picture(sink);
	map_finish(&sink->written, NULL);
	return done;
}
