#include "ws/frame-log.h"

#include <stddef.h>

#include "base/macros.h"
#include "base/median.h"

void frame_log_end(struct frame_log *log, uint64_t now_us)
{
	log->durations_us[log->count % FRAME_LOG_LENGTH] = now_us - log->start_us;
	log->count++;
}

struct frame_times frame_log_read(const struct frame_log *log)
{
	uint64_t count = log->count;
	size_t kept = MIN(count, FRAME_LOG_LENGTH);
	double ms[FRAME_LOG_LENGTH] = { 0 };

	if (count == 0)
		return (struct frame_times){ 0 };
	for (size_t i = 0; i < kept; i++)
		ms[i] = (double)log->durations_us[i] / 1000;

	double last = ms[(count - 1) % FRAME_LOG_LENGTH], median = median_of(ms, kept);

	return (struct frame_times){ count, last, median, ms[kept - 1] };
}
