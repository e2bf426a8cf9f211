#include "viewer/options/display-options.h"

#include <string.h>

static enum patience choose_patience(const struct options *options)
{
	if (options->no_wait || options->fallback)
		return PATIENCE_NONE;
	return options->locked ? PATIENCE_ENDLESS : PATIENCE_DISPLAY;
}

struct workstation_options options_for_display(const struct options *options)
{
	struct workstation_options result = {
		.headless = options->headless,
		.runs_free = options->headless,
		.width = options->size.width,
		.height = options->size.height,
		.device = options->device,
		.display = options->display,
		.seat = options->seat,
		.samples = options->samples,
	};

	result.display.patience = choose_patience(options);
	result.seat.locked = options->locked;
	return result;
}

/* H:MM or HH:MM, up to 24:00. Returns what follows it, or NULL. */
static const char *read_time(const char *text, int *minutes)
{
	static const char digits[] = "0123456789";
	size_t length = strspn(text, digits);

	if (length < 1 || length > 2 || text[length] != ':' ||
	    strspn(text + length + 1, digits) != 2)
		return NULL;

	long hour = strtol(text, NULL, 10), minute = strtol(text + length + 1, NULL, 10);

	if (minute >= 60 || hour * 60 + minute > MINUTES_IN_DAY)
		return NULL;
	*minutes = (int)(hour * 60 + minute) % MINUTES_IN_DAY;
	return text + length + strlen(":MM");
}

bool options_set_night(struct options *options, const char *text, struct error *error)
{
	struct night night = { 0 };
	const char *rest = read_time(text, &night.begin);

	rest = rest && *rest == '-' ? read_time(rest + 1, &night.end) : NULL;
	if (!rest || *rest || night.begin == night.end)
		return FAIL(error, "must be two different times, such as 22:00-07:30, not \"%s\"",
			    text);
	options->seat.night = night;
	return true;
}
