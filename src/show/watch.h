/*
 * Says when files may have changed, and which are still being written. It follows paths, not
 * files: a rename, a new link, or a folder that is replaced or mounted counts as a change.
 */
#pragma once

#include <poll.h>
#include <stdbool.h>
#include <stdint.h>

/* A file is whole once its writer has closed it and left it alone for this long. */
#define WATCH_SETTLE_US 500000
/* Or after this long, if it is never seen to be closed. */
#define WATCH_PATIENCE_US 600000000

#define WATCH_FD_COUNT 2

struct watch;

/* If the system refuses, that is logged, and the watch reports nothing. */
struct watch *watch_create(void);
void watch_destroy(struct watch *watch);

/* Paths can be added at any time. Those not added between a begin and an end are dropped. */
void watch_begin(struct watch *watch);
void watch_add(struct watch *watch, const char *path);
void watch_end(struct watch *watch);

/* Poll these until the due time, where UINT64_MAX is never, and then dispatch. */
void watch_get_fds(const struct watch *watch, struct pollfd fds[WATCH_FD_COUNT]);
uint64_t watch_due_us(const struct watch *watch);
/* True if a change has settled. Then name the paths again, and look at the stamps. */
bool watch_dispatch(struct watch *watch, const struct pollfd fds[WATCH_FD_COUNT], uint64_t now_us);
/* Has it report news after the time that a change takes to settle. */
void watch_look_again(struct watch *watch, uint64_t now_us);
/* Whether a change to the file has yet to settle. */
bool watch_is_unsettled(const struct watch *watch, const char *path);
