/*
 * Checked access to a JSON document. The first failure is kept, with the path of the value to
 * blame, and a getter that fails gives its default. So a caller can read several members and then
 * look at `failed` once. An object may be NULL, and then has no members.
 */
#pragma once

#include <cJSON.h>

#include "import/source.h"

/* In place of a default: the member must be there. If it is not, the result is 0. */
#define JSON_REQUIRED UINT64_MAX

struct json {
	cJSON *root;
	const struct source *source;
	struct error *error;
	bool failed;
};

/* Parses part of the source. Afterwards the caller deletes json->root. */
bool json_load(struct json *json, uint64_t offset, size_t size);

/* Blames `value` for the message that is in json->error, unless there was a failure before. */
void json_blame(struct json *json, const cJSON *value);

#define JSON_FAIL(json, value, ...)                                        \
	((json)->failed ? (void)0 : error_set((json)->error, __VA_ARGS__), \
	 json_blame(json, value), false)

/* These give NULL for a member that is absent or null. */
const cJSON *json_member(const cJSON *object, const char *key);
const cJSON *json_object(struct json *json, const cJSON *object, const char *key);
const cJSON *json_array(struct json *json, const cJSON *object, const char *key);
const char *json_string(struct json *json, const cJSON *object, const char *key);

/* A whole number that is not negative. */
uint64_t json_count(struct json *json, const cJSON *object, const char *key, uint64_t otherwise);
/* A finite number, brought within the range. */
double json_number(struct json *json, const cJSON *object, const char *key, double otherwise,
		   double least, double most);
/* The place of a string among `choices`, which end with NULL. */
size_t json_choice(struct json *json, const cJSON *object, const char *key,
		   const char *const *choices, uint64_t otherwise);
/* Whether `value` is there, and is an index of the `count` items in the list called `list`. */
bool json_index(struct json *json, const cJSON *value, const char *list, size_t count,
		size_t *index);
/* Whether the member is there, and is `count` finite numbers. */
bool json_numbers(struct json *json, const cJSON *object, const char *key, double *numbers,
		  size_t count);

static inline const cJSON *json_first(const cJSON *array)
{
	return array ? array->child : NULL;
}
