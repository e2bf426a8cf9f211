#include "show/stamps.h"

#include <dirent.h>
#include <sys/stat.h>

#include "base/map.h"

/* A folder's times are too coarse on some file systems, and change for hidden files too. */
static uint64_t hash_of_names(const char *path)
{
	DIR *folder = opendir(path);
	uint64_t sum = folder != NULL;

	for (const struct dirent *entry; folder && (entry = readdir(folder));) {
		if (entry->d_name[0] != '.')
			sum += hash_bytes(entry->d_name, strlen(entry->d_name));
	}
	if (folder)
		closedir(folder);
	return sum;
}

static uint64_t state_of(const char *path)
{
	struct stat status;

	if (stat(path, &status) != 0)
		return 0;
	if (S_ISDIR(status.st_mode))
		return hash_mix(1, hash_of_names(path));

	const uint64_t facts[] = { status.st_dev,
				   status.st_ino,
				   (uint64_t)status.st_size,
				   (uint64_t)status.st_mtim.tv_sec,
				   (uint64_t)status.st_mtim.tv_nsec,
				   (uint64_t)status.st_ctim.tv_sec,
				   (uint64_t)status.st_ctim.tv_nsec };

	return hash_bytes(facts, sizeof(facts));
}

void stamps_add(struct stamps *stamps, const char *path)
{
	ARRAY_PUSH(&stamps->all, (struct stamp){ alloc_string(path), state_of(path) });
}

struct stamps stamps_copy(const struct stamps *stamps)
{
	struct stamps copy = { .are_doubtful = stamps->are_doubtful };

	ARRAY_FOR_EACH (stamp, &stamps->all)
		ARRAY_PUSH(&copy.all, (struct stamp){ alloc_string(stamp->path), stamp->state });
	return copy;
}

bool stamps_include(const struct stamps *stamps, const char *path)
{
	uint64_t state = state_of(path);

	ARRAY_FOR_EACH (stamp, &stamps->all) {
		if (state != 0 && stamp->state == state)
			return true;
	}
	return false;
}

bool stamps_are_stale(const struct stamps *stamps)
{
	ARRAY_FOR_EACH (stamp, &stamps->all) {
		if (state_of(stamp->path) != stamp->state)
			return true;
	}
	return false;
}

void stamps_finish(struct stamps *stamps)
{
	ARRAY_FOR_EACH (stamp, &stamps->all)
		free(stamp->path);
	ARRAY_FINISH(&stamps->all);
}
