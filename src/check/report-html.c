/* One page that needs no other file and runs no script. */
#include "check/report.h"

#define PLOT_WIDTH 720.0
#define PLOT_HEIGHT 140.0

static const char head[] =
	"<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
	"<meta name=\"viewport\" content=\"width=device-width\">\n"
	"<style>\n"
	":root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif }\n"
	"body { max-width: 66em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }\n"
	"h2 { margin-top: 1.8em } h3 { margin: 1.6em 0 .2em } p { margin: .2em 0 .5em }\n"
	"th { text-align: left; padding-right: 1.5em; font-weight: 600 }\n"
	"a { color: inherit } pre { font: inherit; white-space: pre-wrap }\n"
	".failed { color: #d32f2f } .passed, .recorded { color: #2e8b3d }\n"
	".pictures { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1em }\n"
	"figure { margin: 0 } figcaption, small { opacity: .7 }\n"
	"img { width: 100%; display: block }\n"
	".times { width: 100%; border-spacing: 0 }\n"
	".times th { font-weight: 400; width: 30% }\n"
	".times td:last-child { width: 6em; text-align: right }\n"
	".bar { height: .9em; background: #4682ff55 }\n"
	".bar div { height: 100%; background: #4682ff }\n"
	"svg { width: 100% } text { fill: currentColor; font-size: 10px }\n"
	"polyline { fill: none; stroke: #4682ff; stroke-width: 1.5 }\n"
	".faint { stroke: #4682ff55 } .axes { fill: none; stroke: #8888 }\n"
	"</style>\n";

static void print_between(const char *before, const char *text, const char *after, FILE *stream)
{
	fputs(before, stream);
	markup_print(text, stream);
	fputs(after, stream);
}

static void print_base64(const struct encoded *encoded, FILE *stream)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

	for (size_t at = 0; at < encoded->size; at += 3) {
		size_t count = MIN(encoded->size - at, 3);
		uint8_t bytes[3] = { 0 };

		memcpy(bytes, encoded->bytes + at, count);

		unsigned bits = (unsigned)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);

		for (size_t i = 0; i < 4; i++)
			putc_unlocked(i > count ? '=' : digits[bits >> (18 - 6 * i) & 63], stream);
	}
}

static void print_overview(const struct report *report, FILE *stream)
{
	bool failed = report->failure || report_count(report, VERDICT_FAILED) > 0;

	print_between("<title>vitrine check: ", report->suite, "</title>\n", stream);
	print_between("<h1>vitrine check: ", report->suite, "", stream);
	fprintf(stream, " <span class=\"%s\">%s</span></h1>\n", failed ? "failed" : "passed",
		failed ? "failed" : "passed");
	if (report->failure)
		print_between("<p class=\"failed\">", report->failure, "</p>\n", stream);
	print_between("<table>\n<tr><th>Renderer<td>", report->renderer,
		      report->is_software ? ", <b>in software</b>\n" : "\n", stream);
	print_between("<tr><th>Driver<td>", report->vendor, " ", stream);
	print_between("", report->version, "\n", stream);
	print_between("<tr><th>Device<td>", report->device, "\n", stream);
	fprintf(stream, "<tr><th>Shard<td>%d of %d\n</table>\n<pre>", report->shard,
		report->shard_count);
	report_print_summary(report, stream);
	fputs("</pre>\n", stream);
}

static void print_result(const struct result *result, size_t index, FILE *stream)
{
	fprintf(stream, "<h3 id=\"case-%zu\">", index);
	markup_print(result->name, stream);
	fprintf(stream, " <span class=\"%s\">%s</span></h3>\n", verdict_names[result->verdict],
		verdict_names[result->verdict]);
	if (result->reason)
		print_between("<p>", result->reason, "</p>\n", stream);
	fputs("<div class=\"pictures\">\n", stream);
	for (int role = 0; role < PICTURE_ROLE_COUNT; role++) {
		if (!result->pictures[role].bytes)
			continue;
		fprintf(stream, "<figure style=\"grid-column: %d\"><img alt=\"%s\" ", role + 1,
			picture_role_names[role]);
		fputs("src=\"data:image/png;base64,", stream);
		print_base64(&result->pictures[role], stream);
		fprintf(stream, "\"><figcaption>%s", picture_role_names[role]);
		if (role == PICTURE_DIFFERENCE)
			fprintf(stream, ": %zu wrong (red), %zu noise (blue)", result->wrong,
				result->different - result->wrong);
		fputs("</figcaption></figure>\n", stream);
	}
	fputs("</div>\n", stream);
}

static void print_results(const struct report *report, bool failed, const char *title, FILE *stream)
{
	for (size_t i = 0; i < report->results.count; i++) {
		if ((report->results.items[i].verdict == VERDICT_FAILED) != failed)
			continue;
		if (title)
			fprintf(stream, "<h2>%s</h2>\n", title);
		title = NULL;
		print_result(&report->results.items[i], i, stream);
	}
}

static void print_times(const struct report *report, FILE *stream)
{
	double longest = 0;

	ARRAY_FOR_EACH (result, &report->results)
		longest = MAX(longest, result->timing.max_ms);
	if (longest == 0)
		return;
	fputs("<h2>Frame times</h2>\n<p><small>The median, and in a lighter shade the longest."
	      "</small></p>\n<table class=\"times\">\n",
	      stream);
	ARRAY_FOR_EACH (result, &report->results) {
		const struct timing *timing = &result->timing;

		if (timing->max_ms == 0)
			continue;
		fprintf(stream, "<tr><th><a href=\"#case-%td\">", result - report->results.items);
		markup_print(result->name, stream);
		fprintf(stream,
			"</a><td><div class=\"bar\" style=\"width: %.1f%%\">"
			"<div style=\"width: %.1f%%\"></div></div><td>%.2f ms\n",
			100 * timing->max_ms / longest, 100 * timing->median_ms / timing->max_ms,
			timing->median_ms);
	}
	fputs("</table>\n", stream);
}

typedef double reading(const struct drift_sample *sample);

static double longest_ms(const struct drift_sample *sample)
{
	return sample->max_ms;
}

static double resident_mb(const struct drift_sample *sample)
{
	return sample->resident_mb;
}

static void print_curve(const struct drift *drift, reading *read, double top, const char *class,
			FILE *stream)
{
	double end = drift->samples[drift->count - 1].seconds;

	fprintf(stream, "<polyline class=\"%s\" points=\"", class);
	for (size_t i = 0; i < drift->count; i++)
		fprintf(stream, "%.1f,%.1f ", PLOT_WIDTH * drift->samples[i].seconds / end,
			PLOT_HEIGHT * (1 - read(&drift->samples[i]) / top));
	fputs("\"/>\n", stream);
}

/* `upper` is never below `main`. */
static void print_plot(const struct drift *drift, const char *title, const char *unit,
		       reading *main, reading *upper, FILE *stream)
{
	double top = 0.001;

	for (size_t i = 0; i < drift->count; i++)
		top = MAX(top, upper(&drift->samples[i]));
	fprintf(stream,
		"<h3>%s</h3>\n<svg viewBox=\"-60 -10 %g %g\"><path class=\"axes\" d=\"M0 "
		"0V%gH%g\"/>\n",
		title, PLOT_WIDTH + 70, PLOT_HEIGHT + 30, PLOT_HEIGHT, PLOT_WIDTH);
	fprintf(stream,
		"<g text-anchor=\"end\"><text x=\"-6\" y=\"4\">%.1f %s</text><text x=\"-6\" "
		"y=\"%g\">0"
		"</text><text x=\"%g\" y=\"%g\">%.1f s</text></g>\n",
		top, unit, PLOT_HEIGHT + 4, PLOT_WIDTH, PLOT_HEIGHT + 14,
		drift->samples[drift->count - 1].seconds);
	print_curve(drift, upper, top, "faint", stream);
	print_curve(drift, main, top, "main", stream);
	fputs("</svg>\n", stream);
}

void report_print_html(const struct report *report, FILE *stream)
{
	fputs(head, stream);
	print_overview(report, stream);
	print_results(report, true, "Failures", stream);
	if (report->soak && report->soak->drift.count > 0) {
		fputs("<h2>Soak</h2>\n", stream);
		print_plot(&report->soak->drift, "Mean and longest frame", "ms", drift_mean_ms,
			   longest_ms, stream);
		print_plot(&report->soak->drift, "Resident memory", "MB", resident_mb, resident_mb,
			   stream);
	}
	print_times(report, stream);
	print_results(report, false, "Passes", stream);
	fputs("</html>\n", stream);
}
