#include "base/log.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static _Thread_local struct map *lines_seen;

void log_skip_repeats(struct map *seen)
{
	lines_seen = seen;
}

static bool is_repeat(const char *line)
{
	uint64_t key = hash_bytes(line, strlen(line));
	bool was_seen = map_get(lines_seen, key) != NULL;

	map_put(lines_seen, key, lines_seen);
	return was_seen;
}

void log_message(const char *format, ...)
{
	char line[2200];
	va_list values;

	va_start(values, format);
	vsnprintf(line, sizeof(line), format, values);
	va_end(values);
	if (lines_seen && is_repeat(line))
		return;
	for (char *at = line; *at; at++) {
		if ((unsigned char)*at < ' ' || *at == '\177')
			*at = '?';
	}
	fprintf(stderr, "vitrine: %s\n", line);
}
