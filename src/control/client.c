#include "control/client.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#define READ_SIZE 65536
/* With so many bytes of answers unread, a client's statements wait. */
#define BACKLOG ((size_t)1 << 20)

struct client *client_create(int fd, struct control *control)
{
	struct client *client = alloc_zeroed(1, sizeof(*client));

	client->fd = fd;
	client->control = control;
	client->place = (struct text_place){ 1, 1 };
	ARRAY_RESERVE(&client->in, 1);
	client->in.items[0] = '\0';
	return client;
}

void client_destroy(struct client *client)
{
	close(client->fd);
	ARRAY_FINISH(&client->in);
	ARRAY_FINISH(&client->out);
	ARRAY_FINISH(&client->errand.answer);
	free(client);
}

short client_events(const struct client *client)
{
	return (short)((client->has_ended || client->whole > 0 ? 0 : POLLIN) |
		       (client->out.count > 0 ? POLLOUT : 0));
}

static void give_up(struct client *client, const char *cause)
{
	write_format(&client->out, "error %zu:%zu: %s\n", client->place.line, client->place.column,
		     cause);
	client->served = client->in.count;
	client->framer = (struct framer){ 0 };
	client->has_ended = true;
	client->request.wants_taps = false;
}

/* A client that dies in the middle of a statement must not have half of it carried out. */
static void check_remainder(struct client *client)
{
	const char *rest = client->in.items + client->served;
	struct scanner scanner = { rest, rest, client->in.items + client->in.count };

	if ((size_t)(scanner.end - rest) > CLIENT_MAX_STATEMENT) {
		give_up(client, "a statement or group has at most 4 MiB");
	} else if (client->has_ended) {
		scan_to_statement(&scanner);
		if (scanner.at == scanner.end)
			return;
		client->place = place_after(client->place, rest, (size_t)(scanner.at - rest));
		give_up(client, "this never ends: a \";\", a \"}\" or a closing quote is missing");
	}
}

static void find_statement(struct client *client)
{
	client->whole = frame_statement(&client->framer, client->in.items + client->served,
					client->in.count - client->served);
	if (client->whole == 0)
		check_remainder(client);
}

void client_receive(struct client *client)
{
	struct writing *in = &client->in;

	if (!(client_events(client) & POLLIN))
		return;
	in->count -= client->served;
	memmove(in->items, in->items + client->served, client->served > 0 ? in->count : 0);
	client->served = 0;
	ARRAY_RESERVE(in, READ_SIZE + 1);

	ssize_t length = recv(client->fd, in->items + in->count, READ_SIZE, 0);

	client->has_ended = length == 0 || (length < 0 && errno != EAGAIN && errno != EINTR);
	in->count += (size_t)MAX(length, 0);
	in->items[in->count] = '\0';
	find_statement(client);
}

void client_send(struct client *client)
{
	struct writing *out = &client->out;

	if (out->count == 0)
		return;

	ssize_t length =
		client->is_deaf ? 0 : send(client->fd, out->items, out->count, MSG_NOSIGNAL);

	if (length < 0 && errno != EAGAIN && errno != EINTR)
		client->is_deaf = true;

	size_t sent = client->is_deaf ? out->count : (size_t)MAX(length, 0);

	out->count -= sent;
	memmove(out->items, out->items + sent, sent > 0 ? out->count : 0);
}

bool client_is_ready(const struct client *client)
{
	return client->whole > 0 && !client->errand.is_running && client->out.count < BACKLOG;
}

bool client_is_finished(const struct client *client)
{
	return client->has_ended && client->whole == 0 && client->out.count == 0 &&
	       (client->is_deaf || !client->request.wants_taps);
}

void client_serve(struct client *client, struct world *world)
{
	char *start = client->in.items + client->served, next = start[client->whole];

	start[client->whole] = '\0';
	world_serve(world, &client->request, (struct span){ start, client->whole }, client->place,
		    &client->out);
	start[client->whole] = next;
}

void client_move_on(struct client *client)
{
	ARRAY_PUSH(&client->out, '\n');
	client->place =
		place_after(client->place, client->in.items + client->served, client->whole);
	client->served += client->whole;
	client->framer = (struct framer){ 0 };
	find_statement(client);
}

void client_tell(struct client *client, const struct writing *lines)
{
	if (client->out.count < 2 * BACKLOG) {
		ARRAY_APPEND(&client->out, lines->items, lines->count);
	} else {
		shutdown(client->fd, SHUT_RDWR);
		client->is_deaf = true;
	}
}
