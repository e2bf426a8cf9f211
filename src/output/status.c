#include "output/status.h"

#include <stdio.h>
#include <string.h>

#include "base/log.h"

/* After a burst of this many lines, the log gets one for each interval. */
#define BURST 30
#define INTERVAL_US ((uint64_t)60 * 1000000)

static void log_line(struct status *status, uint64_t now_us)
{
	uint64_t paid_until_us = MAX(status->paid_until_us, now_us) + INTERVAL_US;

	if (paid_until_us <= now_us + BURST * INTERVAL_US) {
		log_message("%s", status->line);
		status->is_hushed &= status->paid_until_us > now_us;
		status->paid_until_us = paid_until_us;
	} else if (!status->is_hushed) {
		log_message("the display keeps changing, so only one change a minute is logged");
		status->is_hushed = true;
	}
}

bool status_set(struct status *status, const char *line, uint64_t now_us)
{
	if (strncmp(status->line, line, sizeof(status->line) - 1) == 0)
		return false;
	snprintf(status->line, sizeof(status->line), "%s", line);
	log_line(status, now_us);
	return true;
}
