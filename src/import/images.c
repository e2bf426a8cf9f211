#include "import/images.h"

#include "base/decode.h"
#include "base/log.h"
#include "base/parallel.h"

#define MAX_FILE_SIZE ((uint64_t)1 << 30)

struct queued_image {
	char *place;
	uint8_t *bytes;
	size_t size;
	struct rgba8 blank;
	struct image *image;
	struct error *damage; /* NULL unless decoding failed. */
};

void images_warn(const struct error *cause)
{
	log_message("warning: a texture is left out: %s%s%s", cause->message,
		    cause->remedy[0] ? "; " : "", cause->remedy);
}

static void warn_at(const char *place, struct error *cause)
{
	error_prefix(cause, "%s: ", place);
	images_warn(cause);
}

static uint8_t *read_whole(const struct source *source, struct error *error)
{
	if (source->size <= MAX_FILE_SIZE)
		return source_read_start(source, (size_t)source->size, error);
	error_set(error, "%s: the file is larger than 1 GiB, which is the limit", source->path);
	return NULL;
}

bool images_add_bytes(struct images *images, const char *place, uint8_t *bytes, size_t size,
		      struct rgba8 blank, struct image *image)
{
	struct error cause;

	if (!image_measure(bytes, size, image, &cause)) {
		warn_at(place, &cause);
		free(bytes);
		return false;
	}
	ARRAY_PUSH(&images->queue,
		   (struct queued_image){ alloc_string(place), bytes, size, blank, image, NULL });
	return true;
}

bool images_add_file(struct images *images, const struct source *referrer, const char *name,
		     struct rgba8 blank, struct image *image)
{
	struct error cause;
	struct source source;

	if (!source_open_beside(&source, referrer, name, &cause)) {
		images_warn(&cause);
		return false;
	}

	uint8_t *bytes = read_whole(&source, &cause);
	bool added = bytes && images_add_bytes(images, source.path, bytes, (size_t)source.size,
					       blank, image);

	if (!bytes)
		images_warn(&cause);
	source_close(&source);
	return added;
}

void images_hold(struct images *images, struct bitmap *bitmap)
{
	ARRAY_PUSH(&images->held, bitmap_ref(bitmap));
}

static uint64_t decoded_size(const struct queued_image *queued)
{
	return (uint64_t)queued->image->width * (uint64_t)queued->image->height *
	       sizeof(struct rgba8);
}

static int largest_first(const void *a, const void *b)
{
	return (decoded_size(a) < decoded_size(b)) - (decoded_size(a) > decoded_size(b));
}

static void decode_range(void *context, struct parallel_range range)
{
	const struct images *images = context;

	for (size_t i = range.begin; i < range.end; i++) {
		struct queued_image *queued = &images->queue.items[i];
		struct error cause;

		if (!image_decode(queued->bytes, queued->size, queued->image, &cause)) {
			queued->damage = alloc_copy(&cause, 1, sizeof(cause));
			*queued->image = (struct image){
				1, 1, alloc_copy(&queued->blank, 1, sizeof(queued->blank))
			};
		}
		free(queued->bytes);
		queued->bytes = NULL;
	}
}

bool images_decode(struct images *images, struct error *error)
{
	uint64_t total = 0;

	ARRAY_FOR_EACH (queued, &images->queue) {
		if (!image_check_limits(queued->image, error)) {
			error_prefix(error, "%s: ", queued->place);
			return false;
		}
		total += decoded_size(queued);
		if (total > IMAGES_MAX_BYTES)
			return FAIL(error,
				    "%s: the images come to more than %d GiB, which is the limit",
				    queued->place, (int)(IMAGES_MAX_BYTES >> 30));
	}
	if (images->queue.count > 0)
		qsort(images->queue.items, images->queue.count, sizeof(*images->queue.items),
		      largest_first);
	parallel_for(images->queue.count, 1, decode_range, images);
	/* From the caller's thread, whose log knows what it has said before. */
	ARRAY_FOR_EACH (queued, &images->queue) {
		if (queued->damage)
			warn_at(queued->place, queued->damage);
		free(queued->damage);
		queued->damage = NULL;
	}
	return true;
}

void images_finish(struct images *images)
{
	ARRAY_FOR_EACH (queued, &images->queue) {
		free(queued->place);
		free(queued->bytes);
	}
	ARRAY_FOR_EACH (bitmap, &images->held)
		bitmap_unref(*bitmap);
	ARRAY_FINISH(&images->queue);
	ARRAY_FINISH(&images->held);
}

bool image_load(const char *path, struct image *image, struct error *error)
{
	struct source source;

	if (!source_open(&source, path, error))
		return false;

	uint8_t *bytes = read_whole(&source, error);
	bool loaded = bytes && image_decode(bytes, (size_t)source.size, image, error);

	if (bytes && !loaded)
		error_prefix(error, "%s: ", path);
	free(bytes);
	source_close(&source);
	return loaded;
}
