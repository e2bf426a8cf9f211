#include "check/report.h"

static void add_figure(cJSON *object, const char *key, double value)
{
	cJSON_AddNumberToObject(object, key, round(value * 1e3) / 1e3);
}

static cJSON *json_result(const struct result *result)
{
	cJSON *object = cJSON_CreateObject();

	cJSON_AddStringToObject(object, "name", result->name);
	cJSON_AddStringToObject(object, "result", verdict_names[result->verdict]);
	if (result->reason)
		cJSON_AddStringToObject(object, "reason", result->reason);
	add_figure(object, "different_pixels", (double)result->different);
	add_figure(object, "wrong_pixels", (double)result->wrong);
	if (result->timing.frames > 0) {
		add_figure(object, "first_frame_ms", result->timing.first_ms);
		add_figure(object, "frame_ms_median", result->timing.median_ms);
		add_figure(object, "frame_ms_max", result->timing.max_ms);
	}
	return object;
}

static cJSON *json_sample(const struct drift_sample *sample)
{
	cJSON *object = cJSON_CreateObject();

	add_figure(object, "seconds", sample->seconds);
	add_figure(object, "frame_ms_mean", drift_mean_ms(sample));
	add_figure(object, "frame_ms_max", sample->max_ms);
	add_figure(object, "rss_mb", sample->resident_mb);
	return object;
}

static cJSON *json_soak(const struct soak_record *soak)
{
	struct drift_summary drift = drift_summarise(&soak->drift);
	cJSON *object = cJSON_CreateObject();

	add_figure(object, "seconds", soak->seconds);
	add_figure(object, "frames", (double)soak->frames);
	add_figure(object, "differing_frames", (double)soak->differing_frames);
	add_figure(object, "resets", (double)soak->resets);
	if (soak->is_on_display)
		add_figure(object, "missed_vblanks", (double)soak->missed_vblanks);
	add_figure(object, "slowdown_percent", drift.slowdown_percent);
	add_figure(object, "growth_mb", drift.late_mb - drift.early_mb);

	cJSON *samples = cJSON_AddArrayToObject(object, "samples");

	for (size_t i = 0; i < soak->drift.count; i++)
		cJSON_AddItemToArray(samples, json_sample(&soak->drift.samples[i]));
	return object;
}

cJSON *report_json(const struct report *report)
{
	cJSON *object = cJSON_CreateObject();

	cJSON_AddStringToObject(object, "suite", report->suite);
	cJSON_AddBoolToObject(object, "ok",
			      !report->failure && report_count(report, VERDICT_FAILED) == 0);
	if (report->failure)
		cJSON_AddStringToObject(object, "error", report->failure);
	cJSON_AddStringToObject(object, "renderer", report->renderer);
	cJSON_AddStringToObject(object, "vendor", report->vendor);
	cJSON_AddStringToObject(object, "driver", report->version);
	cJSON_AddStringToObject(object, "device", report->device);
	cJSON_AddBoolToObject(object, "software", report->is_software);
	add_figure(object, "shard", report->shard);
	add_figure(object, "shards", report->shard_count);
	for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
		add_figure(object, verdict_names[verdict], (double)report_count(report, verdict));

	cJSON *cases = cJSON_AddArrayToObject(object, "cases");

	ARRAY_FOR_EACH (result, &report->results)
		cJSON_AddItemToArray(cases, json_result(result));
	if (report->soak)
		cJSON_AddItemToObject(object, "soak", json_soak(report->soak));
	return object;
}
