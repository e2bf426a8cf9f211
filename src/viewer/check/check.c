#include "base/clean.h"
#include "base/outfile.h"
#include "viewer/check/rig.h"
#include "viewer/commands.h"
#include "viewer/json.h"

static cJSON *list_as_json(const struct suite *suite)
{
	cJSON *object = cJSON_CreateObject(), *cases = cJSON_AddArrayToObject(object, "cases");

	ARRAY_FOR_EACH (listed, &suite->cases) {
		cJSON *item = cJSON_CreateObject();
		char *name = clean_text(listed->name, false);

		cJSON_AddStringToObject(item, "name", name);
		cJSON_AddItemToArray(cases, item);
		free(name);
	}
	return object;
}

static bool list_cases(const struct options *options, struct error *error)
{
	struct suite suite;
	bool found = suite_init(&suite, options, error);

	if (found && options->json)
		found = json_print(list_as_json(&suite), error);
	for (size_t i = 0; found && !options->json && i < suite.cases.count; i++) {
		char *name = clean_text(suite.cases.items[i].name, false);

		puts(name);
		free(name);
	}
	suite_finish(&suite);
	return found;
}

static bool open_device(struct rig *rig, struct error *error)
{
	const struct options *options = rig->options;

	rig->darkroom =
		darkroom_create(&(struct darkroom_options){ .on_display = options->check.on_display,
							    .device = options->device },
				error);
	if (!rig->darkroom)
		return false;
	report_set_driver(&rig->report, darkroom_device(rig->darkroom), driver_identify());
	report_print_driver(&rig->report, rig->terminal);
	if (!rig->report.is_software || options->check.allow_software ||
	    (options->device && driver_name_is_software(options->device)))
		return true;
	error_set(error, "%s is a software renderer, so no GPU would be tested",
		  rig->report.renderer);
	error_set_remedy(error, "check the GPU's driver and the permissions of its device nodes, "
				"or give --allow-software");
	return false;
}

static bool run(struct rig *rig, struct error *error)
{
	bool soaks = rig->options->check.soak_seconds > 0;

	if (soaks)
		rig_catch_signals();
	if (!suite_init(&rig->suite, rig->options, error) || !open_device(rig, error))
		return false;

	bool done = soaks ? rig_soak(rig, error) : rig_compare(rig, error);

	fputc('\n', rig->terminal);
	report_print_summary(&rig->report, rig->terminal);
	return done;
}

/* The files are opened first, so that a wrong path does not cost a night's soak. */
static bool open_report(struct outfile *file, const char *path, struct error *error)
{
	return !path || (outfile_make_folders(path, error) && outfile_open(file, path, error));
}

static bool write_report(struct outfile *file, const struct report *report,
			 void (*print)(const struct report *report, FILE *stream),
			 struct error *error)
{
	if (!file->stream)
		return true;
	print(report, file->stream);
	return outfile_commit(file, error);
}

static bool judge(const struct rig *rig, struct error *error)
{
	size_t failures = report_count(&rig->report, VERDICT_FAILED);

	if (failures == 0)
		return true;
	error_set(error, "%zu of %zu cases failed", failures, rig->report.results.count);
	error_set_remedy(error, "any pictures of them are in %s", rig->options->check.failures);
	return false;
}

static bool run_and_report(struct rig *rig, struct outfile *junit, struct outfile *html,
			   struct error *error)
{
	bool done = run(rig, error);

	if (!done)
		report_set_failure(&rig->report, error);
	done &= !rig->options->json || json_print(report_json(&rig->report), error);
	done &= write_report(junit, &rig->report, report_print_junit, error);
	done &= write_report(html, &rig->report, report_print_html, error);
	return done && judge(rig, error);
}

bool command_check(const struct options *options, struct error *error)
{
	if (options->check.list)
		return list_cases(options, error);

	struct outfile junit = { 0 }, html = { 0 };
	struct rig rig = { .options = options };
	bool done = open_report(&junit, options->check.junit, error) &&
		    open_report(&html, options->check.html, error);

	rig.terminal =
		options->json || junit.stream == stdout || html.stream == stdout ? stderr : stdout;
	report_init(&rig.report, options->file ? options->file : "built-in");
	rig.report.shard = options->check.shard;
	rig.report.shard_count = options->check.shard_count;
	done = done && run_and_report(&rig, &junit, &html, error);
	outfile_abandon(&junit);
	outfile_abandon(&html);
	darkroom_destroy(rig.darkroom);
	suite_finish(&rig.suite);
	report_finish(&rig.report);
	return done;
}
