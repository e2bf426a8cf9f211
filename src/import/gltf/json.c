#include "import/gltf/json.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/alloc.h"
#include "import/decimal.h"

#define MAX_SIZE ((size_t)1 << 30)
/* The last whole number that a double holds along with all below it. */
#define MAX_COUNT 0x1p53

static bool parse(struct json *json, const char *text, uint64_t offset, size_t size)
{
	const char *end = text;
	/* The library reads numbers by the thread's locale. */
	locale_t before = uselocale(decimal_locale());

	json->root = cJSON_ParseWithLengthOpts(text, size + 1, &end, true);
	uselocale(before);
	if (cJSON_IsObject(json->root))
		return true;

	size_t at = json->root ? 0 : (size_t)(end - text);

	error_set(json->error, "%s",
		  json->root  ? "the JSON is not an object"
		  : at < size ? "this is not valid JSON"
			      : "the JSON ends too soon");
	if (offset == 0)
		source_blame_line(json->source, at, json->error);
	else
		source_blame_byte(json->source, offset + at, json->error);
	return false;
}

bool json_load(struct json *json, uint64_t offset, size_t size)
{
	if (size > MAX_SIZE)
		return FAIL_AT_BYTE(json->source, offset, json->error,
				    "the JSON is larger than %zu MiB, which is the limit",
				    MAX_SIZE >> 20);

	char *text = alloc_array(size + 1, 1);

	text[size] = '\0';

	bool ok = source_read(json->source, offset, text, size, json->error) &&
		  parse(json, text, offset, size);

	free(text);
	return ok;
}

/* Puts the path from `from` to `value` in front of the message. The parser has limited the depth.
 */
static bool prefix_path(const cJSON *from, const cJSON *value, bool is_root, struct error *error)
{
	size_t index = 0;

	for (const cJSON *child = from->child; child; child = child->next, index++) {
		if (child != value && !prefix_path(child, value, false, error))
			continue;
		if (cJSON_IsArray(from))
			error_prefix(error, "[%zu]", index);
		else
			error_prefix(error, "%s%.60s", is_root ? "" : ".", child->string);
		return true;
	}
	return false;
}

void json_blame(struct json *json, const cJSON *value)
{
	if (json->failed)
		return;
	json->failed = true;
	if (value && value != json->root) {
		error_prefix(json->error, ": ");
		prefix_path(json->root, value, true, json->error);
	}
	error_prefix(json->error, "%s: ", json->source->path);
}

const cJSON *json_member(const cJSON *object, const char *key)
{
	const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);

	return cJSON_IsNull(member) ? NULL : member;
}

static const cJSON *typed_member(struct json *json, const cJSON *object, const char *key, int type,
				 const char *expected)
{
	const cJSON *member = json_member(object, key);

	if (!member || member->type == type)
		return member;
	(void)JSON_FAIL(json, member, "expected %s", expected);
	return NULL;
}

const cJSON *json_object(struct json *json, const cJSON *object, const char *key)
{
	return typed_member(json, object, key, cJSON_Object, "an object");
}

const cJSON *json_array(struct json *json, const cJSON *object, const char *key)
{
	return typed_member(json, object, key, cJSON_Array, "an array");
}

const char *json_string(struct json *json, const cJSON *object, const char *key)
{
	return cJSON_GetStringValue(typed_member(json, object, key, cJSON_String, "a string"));
}

static bool check_count(struct json *json, const cJSON *value)
{
	double number = cJSON_GetNumberValue(value);

	return (number >= 0 && number <= MAX_COUNT && number == floor(number)) ||
	       JSON_FAIL(json, value, "expected a whole number that is not negative");
}

static uint64_t absent(struct json *json, const cJSON *object, const char *key, uint64_t otherwise)
{
	if (otherwise != JSON_REQUIRED)
		return otherwise;
	(void)JSON_FAIL(json, object, "\"%s\" is missing", key);
	return 0;
}

uint64_t json_count(struct json *json, const cJSON *object, const char *key, uint64_t otherwise)
{
	const cJSON *member = json_member(object, key);

	if (member)
		return check_count(json, member) ? (uint64_t)member->valuedouble : 0;
	return absent(json, object, key, otherwise);
}

double json_number(struct json *json, const cJSON *object, const char *key, double otherwise,
		   double least, double most)
{
	const cJSON *member = json_member(object, key);

	if (member && isfinite(cJSON_GetNumberValue(member)))
		return CLAMP(member->valuedouble, least, most);
	if (member)
		(void)JSON_FAIL(json, member, "expected a finite number");
	return otherwise;
}

size_t json_choice(struct json *json, const cJSON *object, const char *key,
		   const char *const *choices, uint64_t otherwise)
{
	const char *text = json_string(json, object, key);
	char list[128] = "";

	if (!text)
		return (size_t)absent(json, object, key, otherwise);
	for (size_t i = 0; choices[i]; i++) {
		if (strcasecmp(text, choices[i]) == 0)
			return i;
	}
	for (size_t i = 0, length = 0; choices[i]; i++, length = strlen(list))
		snprintf(list + length, sizeof(list) - length, "%s%s", i > 0 ? ", " : "",
			 choices[i]);
	(void)JSON_FAIL(json, json_member(object, key), "expected one of %s", list);
	return 0;
}

bool json_index(struct json *json, const cJSON *value, const char *list, size_t count,
		size_t *index)
{
	if (!value || !check_count(json, value))
		return false;
	if (value->valuedouble >= (double)count)
		return JSON_FAIL(json, value, "index %.0f is out of range: there are %zu %s",
				 value->valuedouble, count, list);
	*index = (size_t)value->valuedouble;
	return true;
}

bool json_numbers(struct json *json, const cJSON *object, const char *key, double *numbers,
		  size_t count)
{
	const cJSON *array = json_array(json, object, key), *item = json_first(array);
	size_t read = 0;

	for (; item && read < count && isfinite(cJSON_GetNumberValue(item)); item = item->next)
		numbers[read++] = item->valuedouble;
	return array && ((read == count && !item) ||
			 JSON_FAIL(json, array, "expected %zu finite numbers", count));
}
