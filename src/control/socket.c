#include "control/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"

#define SOCKET_NAME "vitrine.sock"
#define SOCKET_MODE 0660
#define SERVICE_FOLDER "/run/vitrine"
#define PLACE_COUNT 3

/* NULL unless that folder exists. */
static char *default_path(int place)
{
	const char *folders[PLACE_COUNT] = { getenv("RUNTIME_DIRECTORY"), getenv("XDG_RUNTIME_DIR"),
					     SERVICE_FOLDER };

	if (!folders[place] || *folders[place] != '/')
		return NULL;

	/* systemd may list several. The slash rules out a plain file. */
	char *folder = alloc_format("%.*s/", (int)strcspn(folders[place], ":"), folders[place]);
	char *path = access(folder, F_OK) == 0 ? alloc_format("%s" SOCKET_NAME, folder) : NULL;

	free(folder);
	return path;
}

char *socket_default_path(void)
{
	char *path = NULL;

	for (int place = 0; !path && place < PLACE_COUNT; place++)
		path = default_path(place);
	return path;
}

static bool make_address(struct sockaddr_un *address, const char *path, struct error *error)
{
	*address = (struct sockaddr_un){ .sun_family = AF_UNIX };
	if (!*path || strlen(path) >= sizeof(address->sun_path))
		return FAIL(error, "%s: a socket's path has from 1 to %zu bytes", path,
			    sizeof(address->sun_path) - 1);
	memcpy(address->sun_path, path, strlen(path));
	return true;
}

/* Negative, with errno set, on failure. */
static int dial(const struct sockaddr_un *address, int flags)
{
	int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);

	if (fd < 0 || connect(fd, (const struct sockaddr *)address, sizeof(*address)) == 0)
		return fd;

	int cause = errno;

	close(fd);
	errno = cause;
	return -1;
}

static bool clear_the_way(const struct sockaddr_un *address, struct error *error)
{
	const char *path = address->sun_path;
	struct stat status;

	if (lstat(path, &status) != 0)
		return true;
	if (!S_ISSOCK(status.st_mode))
		return FAIL(error, "cannot listen on %s: a file that is no socket is there", path);

	int fd = dial(address, SOCK_NONBLOCK);

	if (fd < 0 && errno == ECONNREFUSED) {
		unlink(path);
		return true;
	}
	if (fd >= 0)
		close(fd);
	error_set(error, "cannot listen on %s: another program is using it", path);
	error_set_remedy(error, "choose another path with --socket");
	return false;
}

bool listener_open(struct listener *listener, const char *path, struct error *error)
{
	struct stat status;

	*listener = (struct listener){ .fd = -1 };
	if (!make_address(&listener->address, path, error) ||
	    !clear_the_way(&listener->address, error))
		return false;
	listener->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	/* The file is born with the socket's mode less the umask, so it is never too open. */
	if (listener->fd >= 0 && fchmod(listener->fd, SOCKET_MODE) == 0 &&
	    bind(listener->fd, (struct sockaddr *)&listener->address, sizeof(listener->address)) ==
		    0 &&
	    lstat(path, &status) == 0) {
		listener->device = status.st_dev;
		listener->inode = status.st_ino;
		if (fchmodat(AT_FDCWD, path, SOCKET_MODE, AT_SYMLINK_NOFOLLOW) == 0 &&
		    listen(listener->fd, SOMAXCONN) == 0)
			return true;
	}
	error_set(error, "cannot listen on %s: %s", path, strerror(errno));
	listener_close(listener);
	return false;
}

void listener_close(struct listener *listener)
{
	const char *path = listener->address.sun_path;
	struct stat status;

	if (listener->fd < 0)
		return;
	if (lstat(path, &status) == 0 && status.st_dev == listener->device &&
	    status.st_ino == listener->inode)
		unlink(path);
	close(listener->fd);
	listener->fd = -1;
}

static int connect_to(const char *path, struct error *error)
{
	struct sockaddr_un address;

	if (!make_address(&address, path, error))
		return -1;

	int fd = dial(&address, 0), cause = errno;

	if (fd < 0) {
		error_set(error, "cannot reach a viewer at %s: %s", path, strerror(cause));
		error_set_remedy(error, cause == EACCES
						? "join the group that owns the socket"
						: "start one, or name its socket with --socket");
	}
	return fd;
}

int socket_connect(const char *path, struct error *error)
{
	int fd = path ? connect_to(path, error) : -1;

	if (!path) {
		error_set(error, "cannot find a viewer");
		error_set_remedy(error, "name its socket with --socket");
	}
	for (int place = 0; !path && fd < 0 && place < PLACE_COUNT; place++) {
		char *usual = default_path(place);

		if (usual)
			fd = connect_to(usual, error);
		free(usual);
	}
	return fd;
}
