#include "viewer/options/check-options.h"

#include <stdlib.h>
#include <string.h>

#include "check/list.h"
#include "viewer/options/options.h"

#define MAX_SHARDS 10000
#define MAX_SOAK_DAYS 366

bool options_set_shard(struct options *options, const char *text, struct error *error)
{
	char *end = NULL;
	long shard = strtol(text, &end, 10), count = *end == '/' ? strtol(end + 1, &end, 10) : 0;

	if (*end || shard < 1 || shard > count || count > MAX_SHARDS)
		return FAIL(error, "must be I/N, with I from 1 to N, not \"%s\"", text);
	options->check.shard = (int32_t)shard;
	options->check.shard_count = (int32_t)count;
	return true;
}

bool options_set_soak(struct options *options, const char *text, struct error *error)
{
	static const struct {
		const char *name;
		double seconds;
	} units[] = { { "", 1 },     { "s", 1 },    { "m", 60 },
		      { "min", 60 }, { "h", 3600 }, { "d", 86400 } };
	char *unit = NULL;
	double number = strtod(text, &unit);

	for (size_t i = 0; i < ARRAY_LENGTH(units); i++) {
		double seconds = number * units[i].seconds;

		if (strcmp(unit, units[i].name) == 0 && seconds > 0 &&
		    seconds <= MAX_SOAK_DAYS * 86400.0) {
			options->check.soak_seconds = seconds;
			return true;
		}
	}
	return FAIL(error, "must be a time such as 90s, 20m, 8h or 2d, up to a year, not \"%s\"",
		    text);
}

/* `check --html pump.glb` is an easy slip, since --json takes no file. */
static bool check_report(const char *flag, const char *path, struct error *error)
{
	return !path || !(options_is_input_name(path) || list_is_file(path)) ||
	       FAIL(error, "%s needs a name for the report, and must not replace %s", flag, path);
}

static bool are_one_file(const char *one, const char *other)
{
	return one && other && strcmp(one, other) == 0;
}

static bool check_reports(const struct options *options, struct error *error)
{
	const char *json = options->json ? "-" : NULL;
	const char *junit = options->check.junit, *html = options->check.html;

	if (are_one_file(json, junit) || are_one_file(json, html) || are_one_file(junit, html))
		return FAIL(error, "two reports cannot go to one place");
	return check_report("--junit", junit, error) && check_report("--html", html, error);
}

bool options_suit_check(const struct options *options, struct error *error)
{
	const struct check_options *check = &options->check;

	if (!options->file && (check->update || check->golden))
		return FAIL(error, "golden images belong to a SUITE, and none was given");
	if (!options->file && !options->demo && check->sets_picture)
		return FAIL(error, "the built-in suite has its own size, look and view");
	if (check->soak_seconds > 0 && check->update)
		return FAIL(error, "--soak uses no golden images, so it cannot --update them");
	if (check->soak_seconds == 0 && (check->on_display || options->demo))
		return FAIL(error, "--%s needs --soak", options->demo ? "demo" : "display");
	return check_reports(options, error);
}

bool options_want_sequence(const struct options *options)
{
	return options->frames > 0 || options->render.turntable || options->render.fps > 0;
}

bool options_play_from_time(const struct options *options)
{
	return options->command == COMMAND_RENDER &&
	       (options->render.fps > 0 || (options->frames > 0 && !options->render.turntable));
}
