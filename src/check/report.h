/* What a run of `vitrine check` found, and the forms in which it is told. */
#pragma once

#include <cJSON.h>
#include <stdio.h>

#include "base/array.h"
#include "check/compare.h"
#include "check/drift.h"
#include "output/driver.h"

enum verdict {
	VERDICT_PASSED,
	VERDICT_RECORDED,
	VERDICT_FAILED,
	VERDICT_COUNT,
};

enum picture_role {
	PICTURE_EXPECTED,
	PICTURE_ACTUAL,
	PICTURE_DIFFERENCE,
	PICTURE_ROLE_COUNT,
};

struct encoded {
	char *bytes; /* A PNG, or NULL. */
	size_t size;
};

struct timing {
	size_t frames;
	double first_ms; /* Which compiles shaders and uploads meshes, and is in no other figure. */
	double median_ms, max_ms;
};

/* All text in a report is its own, and is clean: see clean_text(). */
struct result {
	char *name, *reason;
	enum verdict verdict;
	size_t different, wrong;
	struct timing timing;
	double seconds;
	struct encoded pictures[PICTURE_ROLE_COUNT];
};

struct soak_record {
	double seconds;
	uint64_t frames, differing_frames, resets;
	bool is_on_display;
	uint64_t missed_vblanks;
	struct drift drift;
};

struct report {
	char *suite;
	char *device, *renderer, *vendor, *version; /* Empty until a device has opened. */
	bool is_software;
	int shard, shard_count;
	ARRAY(struct result) results;
	struct soak_record *soak; /* Optional. */
	char *failure;		  /* Of the run as a whole, or NULL. */
};

extern const char *const verdict_names[VERDICT_COUNT];
extern const char *const picture_role_names[PICTURE_ROLE_COUNT];

void report_init(struct report *report, const char *suite);
void report_finish(struct report *report);
void report_set_driver(struct report *report, const char *device, struct driver driver);
void report_set_failure(struct report *report, const struct error *error);
/* It has passed so far, and lasts until the next is added. */
struct result *report_add(struct report *report, const char *name);
size_t report_count(const struct report *report, enum verdict verdict);

/* The first reason stays. */
void result_fail(struct result *result, const struct error *reason);
/* Leaves out a picture that has no pixels. */
void result_keep_picture(struct result *result, enum picture_role role, const struct image *image);

void report_print_driver(const struct report *report, FILE *stream);
void report_print_result(const struct result *result, FILE *stream);
void report_print_summary(const struct report *report, FILE *stream);
/* The caller deletes it. */
cJSON *report_json(const struct report *report);
void report_print_junit(const struct report *report, FILE *stream);
void report_print_html(const struct report *report, FILE *stream);
/* As the text of an element or the value of an attribute, in XML or HTML. */
void markup_print(const char *text, FILE *stream);
