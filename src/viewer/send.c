/* `vitrine send`: statements go to a running viewer while its answers come back. */
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "control/socket.h"
#include "script/scanner.h"
#include "viewer/commands.h"

#define BLOCK_SIZE 65536

struct talk {
	int fd;
	bool reads_input;
	struct writing sent; /* From the start of the last statement, to count them by. */
	size_t unsent;	     /* The bytes at its end. */
	struct framer framer;
	size_t counted;
	bool has_shut, is_in_line; /* A line begins "ok", "error", "tap" or "reset". */
	size_t statements, answers, failures;
};

static void queue(struct talk *talk, const char *text, size_t length)
{
	struct writing *sent = &talk->sent;
	size_t done = MIN(talk->counted, sent->count - talk->unsent);

	ARRAY_RESERVE(sent, length + 1);
	memmove(sent->items, sent->items + done, sent->count - done);
	sent->count -= done;
	talk->counted -= done;
	ARRAY_APPEND(sent, text, length);
	sent->items[sent->count] = '\0';
	talk->unsent += length;
	for (size_t whole; (whole = frame_statement(&talk->framer, sent->items + talk->counted,
						    sent->count - talk->counted)) > 0;) {
		talk->counted += whole;
		talk->statements++;
		talk->framer = (struct framer){ 0 };
	}
}

static void read_input(struct talk *talk)
{
	char block[BLOCK_SIZE];
	ssize_t length = read(STDIN_FILENO, block, sizeof(block));

	if (length > 0)
		queue(talk, block, (size_t)length);
	talk->reads_input = length > 0 || (length < 0 && errno == EAGAIN);
}

static void send_some(struct talk *talk)
{
	ssize_t length = send(talk->fd, talk->sent.items + talk->sent.count - talk->unsent,
			      talk->unsent, MSG_DONTWAIT | MSG_NOSIGNAL);

	if (length >= 0) {
		talk->unsent -= (size_t)length;
	} else if (errno != EAGAIN) {
		talk->unsent = 0;
		talk->reads_input = false;
	}
}

/* False at the end. */
static bool pass_answers(struct talk *talk)
{
	char block[BLOCK_SIZE];
	ssize_t length = read(talk->fd, block, sizeof(block));

	for (ssize_t i = 0; i < length; i++) {
		if (!talk->is_in_line) {
			talk->answers += block[i] == 'o' || block[i] == 'e';
			talk->failures += block[i] == 'e';
		}
		talk->is_in_line = block[i] != '\n';
	}
	return length > 0 && fwrite(block, (size_t)length, 1, stdout) == 1 && fflush(stdout) == 0;
}

static void converse(struct talk *talk)
{
	for (;;) {
		struct pollfd fds[] = {
			{ talk->fd, talk->unsent > 0 ? POLLIN | POLLOUT : POLLIN, 0 },
			{ talk->reads_input && talk->unsent == 0 ? STDIN_FILENO : -1, POLLIN, 0 },
		};

		if (!talk->reads_input && talk->unsent == 0 && !talk->has_shut)
			talk->has_shut = shutdown(talk->fd, SHUT_WR) == 0;
		poll(fds, ARRAY_LENGTH(fds), -1);
		if (fds[0].revents & ~POLLOUT && !pass_answers(talk))
			return;
		if (fds[0].revents & POLLOUT)
			send_some(talk);
		if (fds[1].revents)
			read_input(talk);
	}
}

bool command_send(const struct options *options, struct error *error)
{
	struct talk talk = { socket_connect(options->socket, error),
			     .reads_input = options->file_count == 0 };

	if (talk.fd < 0)
		return false;
	for (size_t i = 0; i < options->file_count; i++) {
		const char *after = i + 1 < options->file_count ? " " : ";\n;";

		queue(&talk, options->files[i], strlen(options->files[i]));
		queue(&talk, after, strlen(after));
	}
	converse(&talk);
	close(talk.fd);
	ARRAY_FINISH(&talk.sent);
	if (talk.failures > 0)
		return FAIL(error, "%zu of %zu statements failed", talk.failures, talk.answers);
	return (talk.answers >= talk.statements && !talk.reads_input) ||
	       FAIL(error, "the viewer has closed the connection");
}
