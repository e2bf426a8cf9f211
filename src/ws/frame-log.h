/* How long the last frames took, from catching up with the store to the finished picture. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#define FRAME_LOG_LENGTH 64

/* One thread writes it, and any may read. Zeroed, it is empty. */
struct frame_log {
	uint64_t start_us; /* The writer's. */
	atomic_uint_least64_t count;
	atomic_uint_least64_t durations_us[FRAME_LOG_LENGTH];
};

struct frame_times {
	uint64_t count; /* Of all frames. */
	double last_ms, median_ms, max_ms;
};

void frame_log_end(struct frame_log *log, uint64_t now_us);
struct frame_times frame_log_read(const struct frame_log *log);
