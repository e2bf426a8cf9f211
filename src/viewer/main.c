#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "viewer/commands.h"
#include "vitrine.h"

enum status {
	STATUS_DONE,
	STATUS_FAILED,
	STATUS_USAGE,
};

static bool run(const struct options *options, uint64_t start_us, struct error *error)
{
	if (options->help) {
		command_help(options->command);
		return true;
	}
	if (options->version) {
		printf("vitrine %s\n", vitrine_version());
		return true;
	}
	switch (options->command) {
	case COMMAND_RENDER:
		return command_render(options, error);
	case COMMAND_INFO:
		return command_info(options, error);
	case COMMAND_CHECK:
		return command_check(options, error);
	case COMMAND_SEND:
		return command_send(options, error);
	case COMMAND_PROBE:
		return command_probe(options, error);
	case COMMAND_BENCH:
		return command_bench(options, start_us, error);
	default:
		return command_show(options, error);
	}
}

static bool flush_results(struct error *error)
{
	return (fflush(stdout) == 0 && !ferror(stdout)) ||
	       FAIL(error, "cannot write to standard output: %s", strerror(errno));
}

int main(int argc, char **argv)
{
	uint64_t start_us = clock_now_us();
	struct options options;
	struct error error = { 0 };

	/* A write that fails is reported like any other failure. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);

	if (!options_parse(argv + (argc > 0), &options, &error)) {
		error_report(&error);
		return STATUS_USAGE;
	}
	if (!options_load(&options, &error) || !run(&options, start_us, &error) ||
	    !flush_results(&error)) {
		error_report(&error);
		return STATUS_FAILED;
	}
	return STATUS_DONE;
}
