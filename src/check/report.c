#include "check/report.h"

#include <inttypes.h>

#include "base/clean.h"
#include "base/png.h"

const char *const verdict_names[] = { "passed", "recorded", "failed" };
const char *const picture_role_names[] = { "expected", "actual", "difference" };

static void set_text(char **member, const char *text)
{
	free(*member);
	*member = clean_text(text, false);
}

static void set_error(char **member, const struct error *error)
{
	char *text =
		alloc_format("%s%s%s", error->message, error->remedy[0] ? "; " : "", error->remedy);

	set_text(member, text);
	free(text);
}

void report_init(struct report *report, const char *suite)
{
	*report = (struct report){ .shard = 1, .shard_count = 1 };
	set_text(&report->suite, suite);
	report_set_driver(report, "", (struct driver){ "", "", "", false });
}

void report_finish(struct report *report)
{
	char *texts[] = { report->suite,  report->device,  report->renderer,
			  report->vendor, report->version, report->failure };

	for (size_t i = 0; i < ARRAY_LENGTH(texts); i++)
		free(texts[i]);
	ARRAY_FOR_EACH (result, &report->results) {
		free(result->name);
		free(result->reason);
		for (int role = 0; role < PICTURE_ROLE_COUNT; role++)
			free(result->pictures[role].bytes);
	}
	ARRAY_FINISH(&report->results);
	free(report->soak);
}

void report_set_driver(struct report *report, const char *device, struct driver driver)
{
	set_text(&report->device, device);
	set_text(&report->renderer, driver.renderer);
	set_text(&report->vendor, driver.vendor);
	set_text(&report->version, driver.version);
	report->is_software = driver.is_software;
}

void report_set_failure(struct report *report, const struct error *error)
{
	set_error(&report->failure, error);
}

struct result *report_add(struct report *report, const char *name)
{
	ARRAY_PUSH(&report->results, (struct result){ .name = clean_text(name, false) });
	return &report->results.items[report->results.count - 1];
}

size_t report_count(const struct report *report, enum verdict verdict)
{
	size_t count = 0;

	ARRAY_FOR_EACH (result, &report->results)
		count += result->verdict == verdict;
	return count;
}

void result_fail(struct result *result, const struct error *reason)
{
	if (result->verdict != VERDICT_FAILED)
		set_error(&result->reason, reason);
	result->verdict = VERDICT_FAILED;
}

void result_keep_picture(struct result *result, enum picture_role role, const struct image *image)
{
	struct encoded *encoded = &result->pictures[role];

	if (!image->pixels)
		return;
	free(encoded->bytes);
	encoded->bytes = png_encode(image, &encoded->size);
}

void report_print_driver(const struct report *report, FILE *stream)
{
	fprintf(stream, "Renderer  %s%s\nDriver    %s, %s\nDevice    %s\n", report->renderer,
		report->is_software ? ", in software" : "", report->vendor, report->version,
		report->device);
	if (report->shard_count > 1)
		fprintf(stream, "Shard     %d of %d\n", report->shard, report->shard_count);
	fputc('\n', stream);
	fflush(stream);
}

void report_print_result(const struct result *result, FILE *stream)
{
	fprintf(stream, "%-8s ",
		result->verdict == VERDICT_FAILED ? "FAILED" : verdict_names[result->verdict]);
	if (result->timing.frames > 0)
		fprintf(stream, "%8.2f ms", result->timing.median_ms);
	else
		fprintf(stream, "%11s", "");
	fprintf(stream, "  %s%s%s\n", result->name, result->reason ? ": " : "",
		result->reason ? result->reason : "");
	fflush(stream);
}

static void print_soak(const struct soak_record *soak, FILE *stream)
{
	struct drift_summary drift = drift_summarise(&soak->drift);

	fprintf(stream,
		"Soaked for %.1f s: %" PRIu64 " frames, %" PRIu64 " differing, %" PRIu64
		" GPU resets",
		soak->seconds, soak->frames, soak->differing_frames, soak->resets);
	if (soak->is_on_display)
		fprintf(stream, ", %" PRIu64 " missed vblanks", soak->missed_vblanks);
	fprintf(stream, "\nFrame time went from %.2f to %.2f ms (%+.0f%%)", drift.early_ms,
		drift.late_ms, drift.slowdown_percent);
	fprintf(stream, ", and memory from %.1f to %.1f MB\n", drift.early_mb, drift.late_mb);
}

void report_print_summary(const struct report *report, FILE *stream)
{
	size_t recorded = report_count(report, VERDICT_RECORDED);

	if (report->soak)
		print_soak(report->soak, stream);
	fprintf(stream, "%zu passed, ", report_count(report, VERDICT_PASSED));
	if (recorded > 0)
		fprintf(stream, "%zu recorded, ", recorded);
	fprintf(stream, "%zu failed\n", report_count(report, VERDICT_FAILED));
	fflush(stream);
}

void markup_print(const char *text, FILE *stream)
{
	for (; *text; text++) {
		if (strchr("<>&\"'", *text))
			fprintf(stream, "&#%d;", *text);
		else
			fputc(*text, stream);
	}
}
