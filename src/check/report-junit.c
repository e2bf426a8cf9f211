#include "check/report.h"

static void print_attribute(const char *name, const char *value, FILE *stream)
{
	fprintf(stream, " %s=\"", name);
	markup_print(value, stream);
	fputc('"', stream);
}

static void print_properties(const struct report *report, FILE *stream)
{
	const char *const properties[][2] = { { "renderer", report->renderer },
					      { "vendor", report->vendor },
					      { "driver", report->version },
					      { "device", report->device } };

	fputs("    <properties>\n", stream);
	for (size_t i = 0; i < ARRAY_LENGTH(properties); i++) {
		fputs("      <property", stream);
		print_attribute("name", properties[i][0], stream);
		print_attribute("value", properties[i][1], stream);
		fputs("/>\n", stream);
	}
	fputs("    </properties>\n", stream);
}

/* Some readers show only the message, and others only the text. */
static void print_case(const struct report *report, const char *name, double seconds,
		       const char *element, const char *reason, FILE *stream)
{
	fputs("    <testcase", stream);
	print_attribute("classname", report->suite, stream);
	print_attribute("name", name, stream);
	fprintf(stream, " time=\"%.3f\"%s>\n", seconds, reason ? "" : "/");
	if (!reason)
		return;
	fprintf(stream, "      <%s", element);
	print_attribute("message", reason, stream);
	fputc('>', stream);
	markup_print(reason, stream);
	fputc('\n', stream);
	markup_print(report->renderer, stream);
	fprintf(stream, "</%s>\n    </testcase>\n", element);
}

void report_print_junit(const struct report *report, FILE *stream)
{
	size_t errors = report->failure != NULL;
	double seconds = 0;

	ARRAY_FOR_EACH (result, &report->results)
		seconds += result->seconds;
	fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite", stream);
	print_attribute("name", report->suite, stream);
	fprintf(stream, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\">\n",
		report->results.count + errors, report_count(report, VERDICT_FAILED), errors,
		seconds);
	print_properties(report, stream);
	ARRAY_FOR_EACH (result, &report->results)
		print_case(report, result->name, result->seconds, "failure", result->reason,
			   stream);
	if (report->failure)
		print_case(report, "(the run)", 0, "error", report->failure, stream);
	fputs("  </testsuite>\n</testsuites>\n", stream);
}
