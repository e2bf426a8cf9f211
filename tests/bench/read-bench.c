/*
 * Usage: read-bench FILE
 * Imports a file each time a line arrives on standard input, and answers with a line of JSON.
 */
#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "import/import.h"
#include "scene/traverse.h"

/* The last report short of 1 comes when the file is read, before normals are computed. */
static bool note_time(void *context, double fraction)
{
	if (fraction < 1)
		*(uint64_t *)context = clock_now_us();
	return true;
}

/* getrusage() would count the process that started this one. */
static double peak_megabytes(void)
{
	static const char key[] = "VmHWM:";
	FILE *status = fopen("/proc/self/status", "re");
	char line[256];
	double kilobytes = 0;

	while (status && fgets(line, sizeof(line), status)) {
		if (strncmp(line, key, strlen(key)) == 0)
			kilobytes = strtod(line + strlen(key), NULL);
	}
	if (status)
		fclose(status);
	return kilobytes / 1024;
}

static bool time_import(const char *path, struct error *error)
{
	uint64_t start = clock_now_us(), read = start;
	struct import_options options = { .progress = note_time, .context = &read };
	struct measurements measured;
	struct model model;

	if (!import_file(path, &options, &model, error))
		return false;

	uint64_t end = clock_now_us();
	bool ok = traverse_measure(&(struct network){ model.store, &model.root, 1 }, &measured,
				   error);

	if (ok)
		printf("{\"read_ms\": %.3f, \"whole_ms\": %.3f, \"peak_mb\": %.1f, "
		       "\"primitives\": %" PRIu64 "}\n",
		       (double)(read - start) / 1000, (double)(end - start) / 1000,
		       peak_megabytes(),
		       measured.triangles + measured.line_segments + measured.points);
	model_finish_extras(&model);
	store_destroy(model.store);
	malloc_trim(0); /* A first load has no freed memory to reuse. */
	return ok && fflush(stdout) == 0;
}

int main(int count, char **arguments)
{
	struct error error = { .message = "usage: read-bench FILE" };
	bool ok = count == 2;

	for (int c; ok && (c = getchar()) != EOF;)
		ok = c != '\n' || time_import(arguments[1], &error);
	if (!ok)
		error_report(&error);
	return ok ? 0 : 1;
}
