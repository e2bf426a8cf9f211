#include "phigs/archive/load.h"

#include <fcntl.h>
#include <strings.h>
#include <unistd.h>

#include "phigs/archive/archive.h"
#include "phigs/element.h"
#include "phigs/state.h"

bool archive_is_file(const char *path)
{
	const char *extension = strrchr(path, '.');
	char start[JOURNAL_MAGIC_SIZE] = { 0 };
	struct stat status;

	if (extension && strcasecmp(extension, ARCHIVE_EXTENSION) == 0)
		return true;
	/* Opening a pipe would spoil it for its real reader. */
	if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
		return false;

	int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return false;

	ssize_t count = read(fd, start, sizeof(start));

	close(fd);
	return count > 0 && memcmp(start, JOURNAL_MAGIC, sizeof(start)) == 0;
}

static int64_t add_root(struct store *store)
{
	size_t count = 0, all = store_numbered_count(store);
	Pint *ids = alloc_array(all + 1, sizeof(*ids));
	struct structure *root = store_add(store);

	for (size_t i = 0; i < all; i++) {
		if (!structure_callers(store_numbered(store, i)))
			ids[count++] = (Pint)structure_id(store_numbered(store, i));
	}
	/* With no root there is a cycle. This lets traversal find it and say so. */
	if (count == 0) {
		for (; count < all; count++)
			ids[count] = (Pint)structure_id(store_numbered(store, count));
	}
	qsort(ids, count, sizeof(*ids), compare_ints);
	for (size_t i = 0; i < count; i++)
		structure_append(root, &(struct element){ ELEMENT_EXECUTE, .structure = ids[i] });
	free(ids);
	return structure_id(root);
}

bool archive_load(const char *path, struct store **store, int64_t *root, struct error *error)
{
	struct archive archive;

	pthread_mutex_lock(&phigs.lock);

	bool opened = archive_open(&archive, path, false, error) == JOURNAL_OK;

	if (opened) {
		*store = archive.contents.store;
		*root = add_root(*store);
		archive.contents.store = NULL;
		archive_close(&archive);
	}
	elements_finish();
	pthread_mutex_unlock(&phigs.lock);
	return opened;
}
