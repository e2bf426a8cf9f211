#include "show/endings.h"

#include <string.h>

#include "import/import.h"
#include "import/source.h"

struct ending {
	bool had_line_end; /* In the last good version. */
	uint64_t refused_size, refused_state;
};

/* False if it is empty or cannot be read. */
static bool read_end(const char *path, uint64_t *size, char *last)
{
	struct source source;
	struct error unused;

	if (!source_open(&source, path, &unused))
		return false;
	*size = source.size;

	bool is_read = *size > 0 && source_read(&source, *size - 1, last, 1, &unused);

	source_close(&source);
	return is_read;
}

static bool is_whole(struct ending *ending, const struct stamp *stamp)
{
	uint64_t size;
	char last;

	if (!read_end(stamp->path, &size, &last))
		return true;

	bool has_line_end = last == '\n' || last == '\r';
	bool came_again = size == ending->refused_size && stamp->state != ending->refused_state;

	if (!has_line_end && ending->had_line_end && !came_again) {
		*ending = (struct ending){ true, size, stamp->state };
		return false;
	}
	*ending = (struct ending){ .had_line_end = has_line_end };
	return true;
}

bool endings_check(struct endings *endings, const struct stamps *stamps, struct error *error)
{
	ARRAY_FOR_EACH (stamp, &stamps->all) {
		uint64_t key = hash_bytes(stamp->path, strlen(stamp->path));

		if (!import_has_open_end(stamp->path))
			continue;
		if (!map_get(&endings->files, key))
			map_put(&endings->files, key, alloc_zeroed(1, sizeof(struct ending)));
		if (!is_whole(map_get(&endings->files, key), stamp)) {
			error_set(error,
				  "%s: it stops in the middle of a line, as a copy that is cut "
				  "short does",
				  stamp->path);
			error_set_remedy(error, "copy it again");
			return false;
		}
	}
	return true;
}

void endings_finish(struct endings *endings)
{
	map_finish(&endings->files, free);
}
