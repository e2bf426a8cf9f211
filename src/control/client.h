/* One connection: bytes come in, and are cut into statements; answers go out. It never blocks. */
#pragma once

#include <pthread.h>

#include "script/request.h"

#define CLIENT_MAX_STATEMENT (4U << 20)

/* A chore that a thread of its own is doing. */
struct errand {
	bool is_running;
	pthread_t thread;
	atomic_bool is_done;
	struct writing answer;
};

struct client {
	int fd;
	struct control *control;

	struct writing in; /* A zero follows it. */
	size_t served;	   /* The bytes at its start that are done with. */
	size_t whole;	   /* The length of the statement after those, once it has all come. */
	struct framer framer;
	struct text_place place;
	bool has_ended;

	struct writing out;
	bool is_deaf; /* It takes no more answers, but what it has sent still counts. */

	struct request request;
	struct world *world; /* The one that the request's orders belong to. */
	struct errand errand;
};

struct client *client_create(int fd, struct control *control);
/* Its errand must be over, and its request empty. */
void client_destroy(struct client *client);

/* For poll(). */
short client_events(const struct client *client);
void client_receive(struct client *client);
void client_send(struct client *client);
/* Whether there is a whole statement, and room for its answer. */
bool client_is_ready(const struct client *client);
bool client_is_finished(const struct client *client);

/* Runs the ready statement. See world_serve(). */
void client_serve(struct client *client, struct world *world);
/* Ends the answer's line, and passes the statement. */
void client_move_on(struct client *client);
/* Lines that were not asked for one by one. A client that has fallen far behind is cut off. */
void client_tell(struct client *client, const struct writing *lines);
