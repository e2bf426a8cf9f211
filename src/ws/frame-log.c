#include "ws/frame-log.h"

#include <stddef.h>

#include "base/macros.h"

void frame_log_end(struct frame_log *log, uint64_t now_us)
{
	log->durations_us[log->count % FRAME_LOG_LENGTH] = now_us - log->start_us;
	log->count++;
}

struct frame_times frame_log_read(const struct frame_log *log)
{
	uint64_t count = log->count;
	size_t kept = MIN(count, FRAME_LOG_LENGTH);
	double sorted[FRAME_LOG_LENGTH] = { 0 };

	if (count == 0)
		return (struct frame_times){ 0 };
	for (size_t i = 0; i < kept; i++) {
		double ms = (double)log->durations_us[i] / 1000;
		size_t place = i;

		for (; place > 0 && sorted[place - 1] > ms; place--)
			sorted[place] = sorted[place - 1];
		sorted[place] = ms;
	}
	return (struct frame_times){ count,
				     (double)log->durations_us[(count - 1) % FRAME_LOG_LENGTH] /
					     1000,
				     sorted[kept / 2], sorted[kept - 1] };
}
