#include "import/source.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/map.h"
#include "import/bulk.h"

#define MAX_SEARCHED_NAME 512
/* A closing word is sought in so many last bytes, and among so many of those that are not blank. */
#define TAIL_SIZE 4096
#define TAIL_LETTERS 64

bool source_open(struct source *source, const char *path, struct error *error)
{
	return source_open_watched(source, path, (struct watcher){ 0 }, error);
}

bool source_open_watched(struct source *source, const char *path, struct watcher watcher,
			 struct error *error)
{
	struct stat status;

	if (watcher.opened)
		watcher.opened(watcher.context, path);
	/* Looked at first, because just opening a device can set it going. */
	if (stat(path, &status) != 0)
		return FAIL(error, "%s: cannot open: %s", path, strerror(errno));
	if (!S_ISREG(status.st_mode))
		return FAIL(error, "%s: not a regular file", path);

	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);

	if (fd < 0)
		return FAIL(error, "%s: cannot open: %s", path, strerror(errno));
	*source = (struct source){ alloc_string(path), fd, (uint64_t)status.st_size,
				   hash_mix(hash_mix(0, status.st_dev), status.st_ino), watcher };
	return true;
}

/* Mends the letter case of the last name in a path, if its folder has a name like it. */
static bool match_entry(char *path, size_t start)
{
	char *name = path + start;
	char first = *name;

	*name = '\0';

	DIR *folder = opendir(*path ? path : ".");
	const struct dirent *entry;

	*name = first;
	while (folder && (entry = readdir(folder))) {
		if (strcasecmp(entry->d_name, name) == 0) {
			memcpy(name, entry->d_name, strlen(name));
			closedir(folder);
			return true;
		}
	}
	if (folder)
		closedir(folder);
	return false;
}

/* Whether the path leads anywhere, once the letter case of what follows `from` is mended. */
static bool match_case(char *path, size_t from)
{
	for (char *name = path + from, *end;; name = end + 1) {
		end = strchrnul(name, '/');

		char separator = *end;

		*end = '\0';

		bool found = name == end || access(path, F_OK) == 0 ||
			     match_entry(path, (size_t)(name - path));

		*end = separator;
		if (!found || !separator)
			return found;
	}
}

/*
 * A model that has travelled names its files as they lay on the author's machine. Tries the name
 * in any letter case, and then ever less of its end, beside the referrer. NULL if none is there.
 */
static char *search(const char *folder, size_t folder_length, const char *name)
{
	for (const char *rest = name; rest && *rest; rest = strchr(rest, '/')) {
		size_t lead = rest == name && *name == '/' ? 0 : folder_length;
		char *path =
			alloc_format("%.*s%s", (int)lead, folder, rest == name ? rest : rest + 1);

		if (match_case(path, lead))
			return path;
		free(path);
		rest++;
	}
	return NULL;
}

bool source_open_beside(struct source *source, const struct source *referrer, const char *name,
			struct error *error)
{
	const char *slash = strrchr(referrer->path, '/');
	size_t folder = slash ? (size_t)(slash + 1 - referrer->path) : 0;
	char *slashed = alloc_string(name);

	/* Programs on Windows write its separator. */
	for (char *at = slashed; (at = strchr(at, '\\'));)
		*at = '/';

	char *path = alloc_format("%.*s%s", slashed[0] == '/' ? 0 : (int)folder, referrer->path,
				  slashed);
	bool ok = source_open_watched(source, path, referrer->watcher, error);
	char *other = !ok && strlen(name) <= MAX_SEARCHED_NAME && access(path, F_OK) != 0
			      ? search(referrer->path, folder, slashed)
			      : NULL;

	ok = ok || (other && source_open_watched(source, other, referrer->watcher, error));
	free(other);
	free(path);
	free(slashed);
	return ok;
}

void source_close(struct source *source)
{
	close(source->fd);
	free(source->path);
}

bool source_read(const struct source *source, uint64_t offset, void *bytes, size_t size,
		 struct error *error)
{
	for (size_t done = 0; done < size;) {
		ssize_t got = pread(source->fd, (char *)bytes + done, size - done,
				    (off_t)(offset + done));

		if (got > 0)
			done += (size_t)got;
		else if (got == 0)
			return FAIL_AT_BYTE(source, offset + done, error, "the file ends too soon");
		else if (errno != EINTR)
			return FAIL_AT_BYTE(source, offset + done, error, "cannot read: %s",
					    strerror(errno));
	}
	return true;
}

uint8_t *source_read_start(const struct source *source, size_t size, struct error *error)
{
	uint8_t *bytes = bulk_alloc(size, 1);

	if (source_read(source, 0, bytes, size, error))
		return bytes;
	free(bytes);
	return NULL;
}

bool source_check_closing(const struct source *source, const char *word, struct error *error)
{
	char tail[TAIL_SIZE + 1];
	size_t size = (size_t)MIN(TAIL_SIZE, source->size), length = 0;

	if (!source_read(source, source->size - size, tail, size, error))
		return false;
	for (size_t i = 0; i < size; i++) {
		if ((unsigned char)tail[i] > ' ')
			tail[length++] = tail[i];
	}
	tail[length] = '\0';
	return strcasestr(tail + length - MIN(length, TAIL_LETTERS), word) ||
	       FAIL_AT_BYTE(source, source->size, error, "the file ends before \"%s\"", word);
}

void source_blame_byte(const struct source *source, uint64_t offset, struct error *error)
{
	error_prefix(error, "%s: byte %" PRIu64 ": ", source->path, offset);
}

void source_blame_line(const struct source *source, uint64_t offset, struct error *error)
{
	uint64_t line = 1, column = 1;
	char bytes[16384], previous = 0;
	struct error ignored;

	for (uint64_t done = 0; done < offset; done += sizeof(bytes)) {
		size_t size = (size_t)MIN(sizeof(bytes), offset - done);

		if (!source_read(source, done, bytes, size, &ignored))
			break;
		for (size_t i = 0; i < size; previous = bytes[i++]) {
			line += bytes[i] == '\r' || (bytes[i] == '\n' && previous != '\r');
			column = bytes[i] == '\r' || bytes[i] == '\n' ? 1 : column + 1;
		}
	}
	error_prefix(error, "%s:%" PRIu64 ":%" PRIu64 ": ", source->path, line, column);
}
