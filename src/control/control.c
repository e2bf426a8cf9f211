/*
 * Clients take short turns. After each round, what they changed goes to the store, and only then
 * are they answered: so a change that has been answered is in the next frame.
 */
#include "control/control.h"

#include <errno.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "control/client.h"
#include "control/screenshot.h"
#include "control/socket.h"

#define MAX_CLIENTS 128
#define TURN_US 1000
#define MAX_UNTOLD_BYTES 65536
/* How long to leave the listener alone when there is no descriptor to be had. */
#define ACCEPT_PAUSE_MS 100

enum {
	POLL_WAKE,
	POLL_LISTENER,
	POLL_CLIENTS,
};

/* A world that statements are to go to. */
struct arrival {
	struct world *world;
	char *scene;
};

struct control {
	struct control_options options;
	struct listener listener;
	int wake_fd;
	pthread_t thread;
	atomic_bool is_closing, has_listeners;
	pthread_mutex_t draw_lock;

	pthread_mutex_t news_lock; /* Guards these two. */
	ARRAY(struct arrival) arrivals;
	struct writing untold;

	/* The thread's own. */
	struct world *world;
	ARRAY(struct client *) clients;
	bool cannot_accept;
};

static bool is_still_wanted(void *context, double fraction)
{
	(void)fraction;
	return !atomic_load(&((struct control *)context)->is_closing);
}

static void draw(struct control *control, const char *name, struct writing *answer)
{
	struct image picture = { 0 };
	struct error error = { 0 };
	char *path = name ? screenshot_path(control->options.path, name) : NULL;

	pthread_mutex_lock(&control->draw_lock);

	bool drawn =
		control->options.draw(control->options.context, name ? &picture : NULL, &error);

	pthread_mutex_unlock(&control->draw_lock);
	if (drawn && (!path || screenshot_write(&picture, path, &error))) {
		write_format(answer, "ok%s", path ? " " : "");
		if (path)
			write_quoted(answer, path);
	} else {
		write_failure(answer, &error);
	}
	free(picture.pixels);
	free(path);
}

static void *run_errand(void *context)
{
	struct client *client = context;
	struct request *request = &client->request;

	if (request->chore == CHORE_FILL_ORDER) {
		struct order *order = &request->orders.items[request->orders.count - 1];

		order->recipe.import.progress = is_still_wanted;
		order->recipe.import.context = client->control;
		order_fill(order);
	} else {
		draw(client->control, request->screenshot, &client->errand.answer);
	}
	atomic_store(&client->errand.is_done, true);
	eventfd_write(client->control->wake_fd, 1);
	return NULL;
}

static void drop_request(struct client *client)
{
	if (!client->world)
		return;
	world_lock(client->world);
	request_empty(&client->request);
	world_unlock(client->world);
	world_unref(client->world);
	client->world = NULL;
}

static void conclude(struct client *client)
{
	drop_request(client);
	client_move_on(client);
}

static void end_errand(struct client *client)
{
	struct errand *errand = &client->errand;

	pthread_join(errand->thread, NULL);
	errand->is_running = false;
	if (client->request.chore == CHORE_FILL_ORDER) {
		client->request.chore = CHORE_NONE;
		return;
	}
	ARRAY_APPEND(&client->out, errand->answer.items, errand->answer.count);
	errand->answer.count = 0;
	conclude(client);
}

static void give_status(struct control *control, struct client *client)
{
	write_format(&client->out, "ok {");
	workstation_lock(control->options.workstation);
	control->options.describe(control->options.context, &client->out);
	workstation_unlock(control->options.workstation);
	write_format(&client->out, "}");
}

static void begin_chore(struct control *control, struct client *client)
{
	struct errand *errand = &client->errand;

	if (!client->world)
		client->world = world_ref(control->world);
	if (client->request.chore == CHORE_STATUS) {
		give_status(control, client);
		conclude(client);
		return;
	}
	atomic_store(&errand->is_done, false);
	errand->is_running = pthread_create(&errand->thread, NULL, run_errand, client) == 0;
	if (!errand->is_running) {
		write_format(&client->out, "error cannot start a thread");
		conclude(client);
	}
}

static void take_turn(struct control *control, struct client *client)
{
	uint64_t end_us = clock_now_us() + TURN_US;

	while (client_is_ready(client) && clock_now_us() < end_us) {
		client_serve(client, control->world);
		if (client->request.chore != CHORE_NONE)
			return;
		client_move_on(client);
	}
}

static void serve_round(struct control *control)
{
	world_lock(control->world);
	ARRAY_FOR_EACH (client, &control->clients)
		take_turn(control, *client);
	if (world_has_news(control->world)) {
		workstation_lock(control->options.workstation);
		world_publish(control->world);
		/* First, so that a frame never finds it taken for no reason. */
		world_unlock(control->world);
		workstation_unlock(control->options.workstation);
	} else {
		world_unlock(control->world);
	}
	ARRAY_FOR_EACH (client, &control->clients) {
		if ((*client)->errand.is_running)
			continue;
		if ((*client)->request.chore != CHORE_NONE)
			begin_chore(control, *client);
		else if ((*client)->request.orders.count == 0)
			drop_request(*client);
	}
}

/* A client that only asks may count on one line for each statement, and has lost nothing. */
static void announce_reset(struct control *control, const char *scene)
{
	struct writing line = { 0 };
	bool is_unmended = world_was_changed(control->world);

	write_format(&line, "reset {\"scene\": ");
	write_quoted(&line, scene);
	write_format(&line, "}\n");
	ARRAY_FOR_EACH (client, &control->clients) {
		const struct request *request = &(*client)->request;

		if (request->has_changed_scene || request->wants_taps)
			client_tell(*client, &line);
		is_unmended = is_unmended && !request->has_changed_scene;
	}
	if (is_unmended)
		log_message("%s: this starts from its files, and the clients that changed the last "
			    "scene are not connected to set it again",
			    scene);
	ARRAY_FINISH(&line);
}

static void take_news(struct control *control)
{
	pthread_mutex_lock(&control->news_lock);

	__typeof__(control->arrivals) arrivals = control->arrivals;
	struct writing lines = control->untold;

	control->arrivals = (__typeof__(arrivals)){ 0 };
	control->untold = (struct writing){ 0 };
	pthread_mutex_unlock(&control->news_lock);

	ARRAY_FOR_EACH (client, &control->clients) {
		if ((*client)->request.wants_taps && lines.count > 0)
			client_tell(*client, &lines);
	}
	ARRAY_FOR_EACH (arrival, &arrivals) {
		if (control->world)
			announce_reset(control, arrival->scene);
		world_unref(control->world);
		control->world = arrival->world;
		free(arrival->scene);
	}
	ARRAY_FINISH(&arrivals);
	ARRAY_FINISH(&lines);
}

static void accept_client(struct control *control)
{
	static const char refusal[] = "error there are too many clients\n";
	int fd = accept4(control->listener.fd, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);

	control->cannot_accept = fd < 0;
	if (fd >= 0 && control->clients.count < MAX_CLIENTS) {
		ARRAY_PUSH(&control->clients, client_create(fd, control));
	} else if (fd >= 0) {
		send(fd, refusal, sizeof(refusal) - 1, MSG_NOSIGNAL);
		close(fd);
	}
}

static void wait_for_work(struct control *control, struct pollfd *fds)
{
	int timeout_ms = control->cannot_accept ? ACCEPT_PAUSE_MS : -1;
	eventfd_t unused;

	fds[POLL_WAKE] = (struct pollfd){ control->wake_fd, POLLIN, 0 };
	fds[POLL_LISTENER] =
		(struct pollfd){ control->cannot_accept ? -1 : control->listener.fd, POLLIN, 0 };
	for (size_t i = 0; i < control->clients.count; i++) {
		const struct client *client = control->clients.items[i];
		short events = client_events(client);

		/* A hang-up is reported whatever is asked for. */
		fds[POLL_CLIENTS + i] =
			(struct pollfd){ client->is_deaf && !events ? -1 : client->fd, events, 0 };
		if (control->world && client_is_ready(client))
			timeout_ms = 0;
	}
	poll(fds, POLL_CLIENTS + control->clients.count, timeout_ms);
	if (fds[POLL_WAKE].revents)
		eventfd_read(control->wake_fd, &unused);
	control->cannot_accept = false;
}

static void attend(struct control *control, struct client *client, short events)
{
	client->is_deaf = client->is_deaf || events & (POLLHUP | POLLERR);
	if (events)
		client_receive(client);
	if (client->errand.is_running && atomic_load(&client->errand.is_done))
		end_errand(client);
	/* What was made for one world is no use in the next. */
	if (!client->errand.is_running && client->world != control->world)
		drop_request(client);
}

static void send_answers(struct control *control)
{
	size_t kept = 0;
	bool has_listeners = false;

	ARRAY_FOR_EACH (client, &control->clients)
		has_listeners |= (*client)->request.wants_taps;
	atomic_store(&control->has_listeners, has_listeners);
	ARRAY_FOR_EACH (client, &control->clients) {
		client_send(*client);
		if (client_is_finished(*client))
			client_destroy(*client);
		else
			control->clients.items[kept++] = *client;
	}
	control->clients.count = kept;
}

static void *run(void *context)
{
	struct control *control = context;
	struct pollfd fds[POLL_CLIENTS + MAX_CLIENTS];

	while (!atomic_load(&control->is_closing)) {
		wait_for_work(control, fds);
		take_news(control);
		for (size_t i = 0; i < control->clients.count; i++)
			attend(control, control->clients.items[i], fds[POLL_CLIENTS + i].revents);
		if (fds[POLL_LISTENER].revents)
			accept_client(control);
		if (control->world)
			serve_round(control);
		send_answers(control);
	}
	return NULL;
}

static void destroy(struct control *control)
{
	listener_close(&control->listener);
	take_news(control);
	ARRAY_FOR_EACH (client, &control->clients) {
		if ((*client)->errand.is_running)
			end_errand(*client);
		drop_request(*client);
		client_destroy(*client);
	}
	ARRAY_FINISH(&control->clients);
	world_unref(control->world);
	if (control->wake_fd >= 0)
		close(control->wake_fd);
	pthread_mutex_destroy(&control->draw_lock);
	pthread_mutex_destroy(&control->news_lock);
	free(control);
}

struct control *control_open(const struct control_options *options, struct error *error)
{
	struct control *control = alloc_zeroed(1, sizeof(*control));

	control->options = *options;
	control->options.path = control->listener.address.sun_path;
	control->wake_fd = -1;
	pthread_mutex_init(&control->draw_lock, NULL);
	pthread_mutex_init(&control->news_lock, NULL);
	if (listener_open(&control->listener, options->path, error)) {
		control->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);

		int cause = control->wake_fd < 0
				    ? errno
				    : pthread_create(&control->thread, NULL, run, control);

		if (cause == 0)
			return control;
		error_set(error, "cannot serve %s: %s", options->path, strerror(cause));
	}
	destroy(control);
	return NULL;
}

void control_close(struct control *control)
{
	if (!control)
		return;
	atomic_store(&control->is_closing, true);
	eventfd_write(control->wake_fd, 1);
	pthread_join(control->thread, NULL);
	destroy(control);
}

void control_set_world(struct control *control, struct world *world, const char *scene)
{
	if (!control)
		return;
	pthread_mutex_lock(&control->news_lock);
	ARRAY_PUSH(&control->arrivals, (struct arrival){ world ? world_ref(world) : NULL,
							 alloc_string(scene ? scene : "") });
	pthread_mutex_unlock(&control->news_lock);
	eventfd_write(control->wake_fd, 1);
}

bool control_has_listeners(const struct control *control)
{
	return control && atomic_load(&control->has_listeners);
}

void control_report_tap(struct control *control, struct touched touched, struct vec3 point)
{
	if (!control || !touched.actor || !isfinite(vec3_length(point)))
		return;
	pthread_mutex_lock(&control->news_lock);
	if (control->untold.count < MAX_UNTOLD_BYTES) {
		write_format(&control->untold, "tap {\"part\": ");
		write_quoted(&control->untold, touched.part);
		write_format(&control->untold, ", \"actor\": ");
		write_quoted(&control->untold, touched.actor);
		write_format(&control->untold, ", \"point\": [%.9g, %.9g, %.9g]}\n", point.x,
			     point.y, point.z);
	}
	pthread_mutex_unlock(&control->news_lock);
	eventfd_write(control->wake_fd, 1);
}
