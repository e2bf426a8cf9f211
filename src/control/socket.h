/* The socket's place in the file system, and its two ends. */
#pragma once

#include <sys/types.h>
#include <sys/un.h>

#include "base/error.h"

struct listener {
	int fd;
	struct sockaddr_un address;
	dev_t device; /* Of the file that it made. */
	ino_t inode;
};

/* Where a viewer listens unless told. The caller frees it. NULL if there is no such place. */
char *socket_default_path(void);

/* Replaces a socket that nothing answers on, and no other file. */
bool listener_open(struct listener *listener, const char *path, struct error *error);
void listener_close(struct listener *listener);

/* With no path, tries each default place. Negative on failure. */
int socket_connect(const char *path, struct error *error);
