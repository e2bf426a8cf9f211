#include "viewer/exhibit/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "viewer/playing/suspects.h"

#define DELAY_US 300000
#define INTERVAL_US 100000
#define ERASE_LINE "\033[K"

void progress_init(struct progress *progress)
{
	progress->next_us = clock_now_us() + DELAY_US;
	progress->on_terminal = isatty(STDERR_FILENO);
	progress->stamps = NULL;
	atomic_init(&progress->percent, -1);
	atomic_init(&progress->is_abandoned, false);
}

bool progress_report(void *context, double fraction)
{
	static const char bar[] = "##############################";
	struct progress *progress = context;
	uint64_t now_us = clock_now_us();
	int percent = (int)(100 * fraction);
	int width = sizeof(bar) - 1;

	if (now_us < progress->next_us)
		return !progress->is_abandoned;
	progress->next_us = now_us + INTERVAL_US;
	atomic_store(&progress->percent, percent);
	if (progress->on_terminal)
		fprintf(stderr, "Loading [%-*.*s] %3d%%\r", width, width * percent / 100, bar,
			percent);
	return !progress->is_abandoned;
}

void progress_note_file(void *context, const char *path)
{
	struct progress *progress = context;

	if (!progress->stamps)
		return;
	stamps_add(progress->stamps, path);
	suspects_add_file(&progress->stamps->all.items[progress->stamps->all.count - 1]);
}

void progress_finish(struct progress *progress)
{
	if (atomic_exchange(&progress->percent, -1) >= 0 && progress->on_terminal)
		fputs(ERASE_LINE, stderr);
}
