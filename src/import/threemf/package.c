#include "import/threemf/package.h"

#include <fcntl.h>
#include <unistd.h>
#include <zip.h>

#include "base/library.h"
#include "import/uri.h"

#define ZIP_FUNCTIONS(X)            \
	X(zip_discard)              \
	X(zip_error_fini)           \
	X(zip_error_init_with_code) \
	X(zip_error_strerror)       \
	X(zip_fclose)               \
	X(zip_fdopen)               \
	X(zip_file_strerror)        \
	X(zip_fopen_index)          \
	X(zip_fread)                \
	X(zip_get_name)             \
	X(zip_get_num_entries)      \
	X(zip_stat_index)           \
	X(zip_strerror)
LIBRARY(zip, ZIP_FUNCTIONS, SONAME_ZIP, "libzip4");

struct package {
	struct import *import;
	zip_t *archive;
	struct map indices; /* By the hash of the name. The library's own search is linear. */
	uint64_t allowance; /* How many more bytes may be taken out. */
	double progress;
};

struct sink {
	bool (*take)(void *context, const void *bytes, size_t size, bool last);
	void *context;
};

static uint64_t hash_name(const char *name)
{
	char *plain = uri_decode_percents(name + strspn(name, "/\\"));

	for (char *at = plain; *at; at++) {
		if (*at >= 'A' && *at <= 'Z')
			*at += 'a' - 'A';
		else if (*at == '\\')
			*at = '/';
	}

	uint64_t hash = hash_bytes(plain, strlen(plain));

	free(plain);
	return hash;
}

static zip_t *open_archive(const struct source *source, struct error *error)
{
	if (!library_load(&zip_library, error))
		return NULL;

	int fd = fcntl(source->fd, F_DUPFD_CLOEXEC, 0), code = 0;
	zip_t *archive = zip.zip_fdopen(fd, 0, &code);
	zip_error_t cause;

	if (archive)
		return archive;
	close(fd);
	zip.zip_error_init_with_code(&cause, code);
	error_set(error, "the file is not a whole ZIP package: %s", zip.zip_error_strerror(&cause));
	zip.zip_error_fini(&cause);
	return NULL;
}

struct package *package_open(struct import *import)
{
	struct package package = {
		import,
		open_archive(&import->source, import->error),
		.allowance = PACKAGE_FREE_BYTES + PACKAGE_MAX_EXPANSION * import->source.size,
	};

	if (!package.archive) {
		error_prefix(import->error, "%s: ", import->source.path);
		return NULL;
	}
	for (int64_t i = zip.zip_get_num_entries(package.archive, 0); i-- > 0;) {
		const char *name = zip.zip_get_name(package.archive, (uint64_t)i, ZIP_FL_ENC_RAW);

		if (name)
			map_put_index(&package.indices, hash_name(name), (size_t)i);
	}
	return alloc_copy(&package, 1, sizeof(package));
}

void package_close(struct package *package)
{
	zip.zip_discard(package->archive);
	map_finish(&package->indices, NULL);
	free(package);
}

int64_t package_find(struct package *package, const char *name)
{
	size_t index = map_get_index(&package->indices, hash_name(name));

	return index == SIZE_MAX ? -1 : (int64_t)index;
}

char *package_place(const struct package *package, const char *name)
{
	return alloc_format("%s: %s", package->import->source.path, name + strspn(name, "/"));
}

static bool blame(const struct package *package, const char *name)
{
	char *place = package_place(package, name);

	error_prefix(package->import->error, "%s: ", place);
	free(place);
	return false;
}

#define PART_FAIL(package, name, ...) \
	(error_set((package)->import->error, __VA_ARGS__), blame(package, name))

static bool pour(struct package *package, const char *name, zip_file_t *file,
		 const zip_stat_t *stat, struct sink sink)
{
	struct import *import = package->import;
	size_t room = (size_t)MIN(SOURCE_BLOCK_SIZE, stat->size + 1);
	char *block = alloc_array(room, 1);
	double share =
		(double)stat->comp_size / (double)import->source.size / (double)(stat->size + 1);
	uint64_t left = stat->size;
	bool ok = true;

	for (int64_t got = 1; ok && got > 0; left -= (uint64_t)got) {
		got = zip.zip_fread(file, block, room);
		package->progress += share * (double)got;
		if (got < 0)
			ok = PART_FAIL(package, name, "cannot unpack: %s",
				       zip.zip_file_strerror(file));
		else if ((uint64_t)got > left)
			ok = PART_FAIL(package, name, "the part is longer than the package says");
		else
			ok = sink.take(sink.context, block, (size_t)got, got == 0) &&
			     import_progress(import, MIN(package->progress, 1));
	}
	free(block);
	return ok;
}

static bool unpack(struct package *package, const char *name, struct sink sink)
{
	int64_t index = package_find(package, name);
	zip_stat_t stat;

	if (index < 0 || zip.zip_stat_index(package->archive, (uint64_t)index, 0, &stat) != 0)
		return PART_FAIL(package, name, "the package has no such part");
	if (stat.size > package->allowance)
		return PART_FAIL(package, name,
				 "the package expands to more than %d MiB plus %d times its size, "
				 "which is the limit",
				 (int)(PACKAGE_FREE_BYTES >> 20), PACKAGE_MAX_EXPANSION);
	package->allowance -= stat.size;

	zip_file_t *file = zip.zip_fopen_index(package->archive, (uint64_t)index, 0);

	if (!file)
		return PART_FAIL(package, name, "cannot unpack: %s",
				 zip.zip_strerror(package->archive));

	bool ok = pour(package, name, file, &stat, sink);

	zip.zip_fclose(file);
	return ok;
}

static bool feed_xml(void *xml, const void *bytes, size_t size, bool last)
{
	return xml_feed(xml, bytes, size, last);
}

bool package_parse(struct package *package, const char *name, const struct xml_handlers *handlers)
{
	char *place = package_place(package, name);
	struct xml *xml = xml_create(place, handlers, package->import->error);
	bool ok = xml && unpack(package, name, (struct sink){ feed_xml, xml });

	xml_destroy(xml);
	free(place);
	return ok;
}

struct contents {
	ARRAY(uint8_t) bytes;
};

static bool collect(void *context, const void *bytes, size_t size, bool last)
{
	struct contents *contents = context;

	ARRAY_APPEND(&contents->bytes, bytes, size);
	if (last)
		ARRAY_PUSH(&contents->bytes, 0);
	return true;
}

uint8_t *package_read(struct package *package, const char *name, size_t *size)
{
	struct contents contents = { 0 };

	if (!unpack(package, name, (struct sink){ collect, &contents }))
		ARRAY_FINISH(&contents.bytes);
	*size = contents.bytes.count - 1;
	return contents.bytes.items;
}
