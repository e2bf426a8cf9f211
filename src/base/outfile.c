#include "base/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"

#define OWN_FILES "/proc/self/fd"

static bool fail(const struct outfile *file, struct error *error)
{
	return FAIL(error, "cannot write to %s: %s", file->name, strerror(errno));
}

/* A private file stays private. Only root can give the new one to the old one's owner. */
static void keep_access(FILE *stream, const struct stat *old)
{
	int fd = fileno(stream);
	bool keeps_group = fchown(fd, old->st_uid, old->st_gid) == 0 ||
			   fchown(fd, (uid_t)-1, old->st_gid) == 0;

	fchmod(fd, old->st_mode & (keeps_group ? 0777 : 0707));
}

static FILE *open_beside(struct outfile *file, const char *path)
{
	/* Replace what a symbolic link points to, not the link. */
	char *resolved = realpath(path, NULL);

	file->destination = resolved ? resolved : alloc_string(path);

	const char *slash = strrchr(file->destination, '/');
	char *folder = alloc_format("%.*s.", slash ? (int)(slash + 1 - file->destination) : 0,
				    file->destination);
	int fd = access(OWN_FILES, X_OK) == 0 ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)
					      : -1;

	file->temporary = alloc_format("%svitrine-%08x", folder, arc4random());
	file->is_unnamed = fd >= 0;
	free(folder);
	return file->is_unnamed ? fdopen(fd, "w") : fopen(file->temporary, "wxe");
}

bool outfile_open(struct outfile *file, const char *path, struct error *error)
{
	bool is_standard = strcmp(path, "-") == 0;
	struct stat old;
	bool exists = !is_standard && stat(path, &old) == 0;

	*file = (struct outfile){ .name = alloc_string(is_standard ? "standard output" : path) };
	if (is_standard)
		file->stream = stdout;
	else if (exists && !S_ISREG(old.st_mode))
		file->stream = fopen(path, "we");
	else if (!exists || faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0)
		file->stream = open_beside(file, path);
	if (exists && file->stream && file->temporary)
		keep_access(file->stream, &old);
	if (file->stream)
		return true;
	fail(file, error);
	outfile_abandon(file);
	return false;
}

bool outfile_write(struct outfile *file, const void *bytes, size_t size, struct error *error)
{
	return fwrite(bytes, 1, size, file->stream) == size || fail(file, error);
}

static bool give_name(const struct outfile *file)
{
	char link[64];

	snprintf(link, sizeof(link), OWN_FILES "/%d", fileno(file->stream));
	return linkat(AT_FDCWD, link, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0;
}

static bool close_stream(struct outfile *file)
{
	FILE *stream = file->stream;

	file->stream = NULL;
	return !stream || stream == stdout || fclose(stream) == 0;
}

bool outfile_commit(struct outfile *file, struct error *error)
{
	bool done = fflush(file->stream) == 0 && !ferror(file->stream) &&
		    (!file->is_unnamed || give_name(file)) && close_stream(file) &&
		    (!file->destination || rename(file->temporary, file->destination) == 0);

	if (!done)
		fail(file, error);
	outfile_abandon(file);
	return done;
}

void outfile_abandon(struct outfile *file)
{
	close_stream(file);
	if (file->temporary)
		unlink(file->temporary);
	free(file->temporary);
	free(file->destination);
	free(file->name);
	*file = (struct outfile){ 0 };
}

bool outfile_make_folders(const char *path, struct error *error)
{
	char *folder = alloc_string(path);
	bool made = true;

	for (char *slash = folder + strspn(folder, "/"); made && (slash = strchr(slash, '/'));) {
		*slash = '\0';
		made = mkdir(folder, 0777) == 0 || errno == EEXIST ||
		       FAIL(error, "cannot make the folder %s: %s", folder, strerror(errno));
		*slash++ = '/';
	}
	free(folder);
	return made;
}
