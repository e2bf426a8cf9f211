#include "show/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdalign.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "base/log.h"
#include "base/map.h"

/* A folder that is only passed through, such as /tmp, must not wake us for what happens in it. */
#define OF_ITSELF (IN_MOVE_SELF | IN_DELETE_SELF)
#define OF_ITS_NAMES (IN_CREATE | IN_DELETE | IN_MOVE)
#define OF_ITS_FILES (OF_ITS_NAMES | IN_ATTRIB | IN_MODIFY | IN_CLOSE_WRITE)
#define MAX_LINKS 40
#define ANYWHERE 0 /* The key of a change that has no one place. */

struct folder {
	int descriptor;
	uint64_t key;
};

struct change {
	uint64_t key;
	uint64_t folder_key; /* That of itself again for a hidden name, which no folder shows. */
	uint64_t settles_us;
	bool is_open;
};

struct watch {
	int inotify_fd, mounts_fd;
	struct map wanted;		 /* The keys of names and whole folders that matter. */
	struct map folders, old_folders; /* By descriptor. */
	struct map changes;		 /* Of other names too: one may come to matter. */
	bool has_complained;
};

static uint64_t key_of_folder(const char *path)
{
	struct stat status = { 0 };

	stat(path, &status);
	return hash_mix(hash_mix(1, status.st_dev), status.st_ino);
}

static uint64_t key_of_name(uint64_t folder_key, const char *name)
{
	return hash_mix(folder_key, hash_bytes(name, strlen(name)));
}

static void complain(struct watch *watch, const char *what)
{
	if (!watch->has_complained)
		log_message("cannot watch %s for changes: %s", what, strerror(errno));
	watch->has_complained = true;
}

struct watch *watch_create(void)
{
	struct watch *watch = alloc_zeroed(1, sizeof(*watch));

	watch->mounts_fd = open("/proc/self/mountinfo", O_RDONLY | O_CLOEXEC);
	watch->inotify_fd = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
	if (watch->inotify_fd < 0)
		complain(watch, "files");
	return watch;
}

void watch_destroy(struct watch *watch)
{
	if (watch->inotify_fd >= 0)
		close(watch->inotify_fd);
	if (watch->mounts_fd >= 0)
		close(watch->mounts_fd);
	map_finish(&watch->wanted, NULL);
	map_finish(&watch->folders, free);
	map_finish(&watch->changes, free);
	free(watch);
}

void watch_begin(struct watch *watch)
{
	map_finish(&watch->wanted, NULL);
	watch->old_folders = watch->folders;
	watch->folders = (struct map){ 0 };
}

void watch_end(struct watch *watch)
{
	size_t cursor = 0;

	for (const struct folder *old; (old = map_next(&watch->old_folders, &cursor));) {
		if (!map_get(&watch->folders, (uint64_t)old->descriptor))
			inotify_rm_watch(watch->inotify_fd, old->descriptor);
	}
	map_finish(&watch->old_folders, free);
}

/* Returns the folder's key. */
static uint64_t listen_to(struct watch *watch, const char *path, uint32_t events)
{
	int descriptor = inotify_add_watch(watch->inotify_fd, path, events | IN_MASK_ADD);
	struct folder folder = { descriptor, key_of_folder(path) };

	if (descriptor < 0 && (errno == ENOSPC || events == OF_ITS_FILES))
		complain(watch, path);
	if (descriptor >= 0 && !map_get(&watch->folders, (uint64_t)descriptor))
		map_put(&watch->folders, (uint64_t)descriptor,
			alloc_copy(&folder, 1, sizeof(folder)));
	return folder.key;
}

static void want_name(struct watch *watch, const char *folder, const char *name, uint32_t events)
{
	map_put(&watch->wanted, key_of_name(listen_to(watch, folder, events), name), watch);
}

/* Where the kernel would have come in resolving a path, and what it would have left to do. */
struct walk {
	char folder[PATH_MAX], rest[PATH_MAX];
	int links;
};

static bool join(char out[PATH_MAX], const char *first, const char *second)
{
	return snprintf(out, PATH_MAX, "%s/%s", first, second) < PATH_MAX;
}

static bool follow_link(struct walk *walk, const char *link, const char *after)
{
	char target[PATH_MAX] = "";

	if (walk->links++ == MAX_LINKS || readlink(link, target, sizeof(target) - 1) < 0)
		return false;
	if (target[0] == '/')
		memcpy(walk->folder, "/", sizeof("/"));
	return join(walk->rest, target, after);
}

/* Watches the path's next name. False at the end. */
static bool take_step(struct watch *watch, struct walk *walk)
{
	char copy[PATH_MAX], path[PATH_MAX], *after;
	const char *name = strtok_r(memcpy(copy, walk->rest, sizeof(copy)), "/", &after);
	struct stat status = { 0 };

	if (!name) {
		map_put(&watch->wanted, listen_to(watch, walk->folder, OF_ITS_FILES), watch);
		return false;
	}
	if (!join(path, walk->folder, name))
		return false;
	lstat(path, &status);
	if (S_ISDIR(status.st_mode)) {
		listen_to(watch, path, OF_ITSELF);
		memcpy(walk->folder, path, sizeof(path));
		return join(walk->rest, "", after);
	}
	want_name(watch, walk->folder, name,
		  after[strspn(after, "/")] ? OF_ITS_NAMES : OF_ITS_FILES);
	return S_ISLNK(status.st_mode) && follow_link(walk, path, after);
}

void watch_add(struct watch *watch, const char *path)
{
	struct walk walk = { .folder = { path[0] == '/' ? '/' : '.' } };

	for (bool more = join(walk.rest, "", path); more;)
		more = take_step(watch, &walk);
}

void watch_get_fds(const struct watch *watch, struct pollfd fds[WATCH_FD_COUNT])
{
	fds[0] = (struct pollfd){ watch->inotify_fd, POLLIN, 0 };
	fds[1] = (struct pollfd){ watch->mounts_fd, POLLPRI, 0 };
}

static bool matters(const struct watch *watch, const struct change *change)
{
	return change->key == ANYWHERE || map_get(&watch->wanted, change->key) ||
	       map_get(&watch->wanted, change->folder_key);
}

uint64_t watch_due_us(const struct watch *watch)
{
	uint64_t due_us = UINT64_MAX;
	size_t cursor = 0;

	for (const struct change *change; (change = map_next(&watch->changes, &cursor));) {
		if (matters(watch, change))
			due_us = MIN(due_us, change->settles_us);
	}
	return due_us;
}

static void note_change(struct watch *watch, uint64_t key, uint64_t folder_key, uint32_t event,
			uint64_t now_us)
{
	struct change *change = map_get(&watch->changes, key);

	if (!change) {
		change = alloc_zeroed(1, sizeof(*change));
		map_put(&watch->changes, key, change);
	}

	bool is_open = event & IN_MODIFY || (event & IN_ATTRIB && change->is_open);

	*change = (struct change){ key, folder_key,
				   now_us + (is_open ? WATCH_PATIENCE_US : WATCH_SETTLE_US),
				   is_open };
}

void watch_look_again(struct watch *watch, uint64_t now_us)
{
	note_change(watch, ANYWHERE, ANYWHERE, 0, now_us);
}

static void note_event(struct watch *watch, const struct inotify_event *event, uint64_t now_us)
{
	const struct folder *folder = map_get(&watch->folders, (uint64_t)event->wd);

	if (folder && event->len > 0) {
		uint64_t key = key_of_name(folder->key, event->name);

		note_change(watch, key, event->name[0] == '.' ? key : folder->key, event->mask,
			    now_us);
		return;
	}
	/* The event that closed a file may be among those lost. */
	if (event->mask & IN_Q_OVERFLOW)
		map_finish(&watch->changes, free);
	if (folder || event->mask & IN_Q_OVERFLOW)
		watch_look_again(watch, now_us);
}

static void read_events(struct watch *watch, uint64_t now_us)
{
	alignas(struct inotify_event) char bytes[16384];
	ssize_t size = read(watch->inotify_fd, bytes, sizeof(bytes));

	for (ssize_t at = 0; at < size;) {
		const struct inotify_event *event = (const void *)(bytes + at);

		note_event(watch, event, now_us);
		at += (ssize_t)(sizeof(*event) + event->len);
	}
}

bool watch_dispatch(struct watch *watch, const struct pollfd fds[WATCH_FD_COUNT], uint64_t now_us)
{
	ARRAY(struct change *) settled = { 0 };
	size_t cursor = 0;
	bool has_news = false;

	if (fds[0].revents)
		read_events(watch, now_us);
	if (fds[1].revents)
		watch_look_again(watch, now_us);
	for (struct change *change; (change = map_next(&watch->changes, &cursor));) {
		if (change->settles_us <= now_us)
			ARRAY_PUSH(&settled, change);
	}
	ARRAY_FOR_EACH (change, &settled) {
		has_news |= matters(watch, *change);
		map_remove(&watch->changes, (*change)->key);
		free(*change);
	}
	ARRAY_FINISH(&settled);
	return has_news;
}

bool watch_is_unsettled(const struct watch *watch, const char *path)
{
	char real[PATH_MAX];

	if (watch->changes.count == 0 || !realpath(path, real))
		return false;

	char *slash = strrchr(real, '/');

	*slash = '\0';
	return map_get(&watch->changes,
		       key_of_name(key_of_folder(slash == real ? "/" : real), slash + 1)) != NULL;
}
