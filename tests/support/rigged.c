#include "support/rigged.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "support/faults.h"

int rigged_setup(void **state)
{
	return program_setup(state) != 0 ? -1 : program_preload("check/mock-driver.so");
}

void mock_set(const char *variable, int value)
{
	char text[16];

	snprintf(text, sizeof(text), "%d", value);
	setenv(variable, text, 1);
}

int rigged_reset(void **state)
{
	static const char *const variables[] = { "MOCK_GPUS",	  "MOCK_RESET_AT",
						 "MOCK_STRAY_AT", "MOCK_BLANK",
						 "MOCK_MAX_SIZE", "MOCK_FALLS_BACK",
						 "GALLIUM_DRIVER" };

	(void)state;
	for (size_t i = 0; i < ARRAY_LENGTH(variables); i++)
		unsetenv(variables[i]);
	fault_inject(NULL);
	return 0;
}

void expect_outcome(const struct outcome *outcome, int status, const char *wanted)
{
	if (outcome->status != status ||
	    !(strstr(outcome->out, wanted) || strstr(outcome->err, wanted)))
		fail_msg("wanted status %d and \"%s\", but got %d and:\n%s%s", status, wanted,
			 outcome->status, outcome->err, outcome->out);
}

const cJSON *outcome_json(const struct outcome *outcome)
{
	static cJSON *last;

	cJSON_Delete(last);
	last = cJSON_ParseWithOpts(file_contents("stdout", NULL), NULL, true);
	if (!last)
		fail_msg("this is not JSON: %s%s", outcome->out, outcome->err);
	return last;
}

double number_in(const cJSON *object, const char *key)
{
	assert_true(cJSON_IsNumber(cJSON_GetObjectItem(object, key)));
	return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

const char *text_in(const cJSON *object, const char *key)
{
	assert_true(cJSON_IsString(cJSON_GetObjectItem(object, key)));
	return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}

bool file_exists(const char *path)
{
	return access(path, F_OK) == 0;
}

const char *file_contents(const char *path, size_t *size)
{
	static char *bytes;
	FILE *file = fopen(path, "re");
	struct stat status = { 0 };

	assert_non_null(file);
	assert_int_equal(stat(path, &status), 0);
	free(bytes);
	bytes = alloc_zeroed((size_t)status.st_size + 1, 1);
	assert_int_equal(fread(bytes, 1, (size_t)status.st_size, file), status.st_size);
	fclose(file);
	if (size)
		*size = (size_t)status.st_size;
	return bytes;
}

bool files_are_equal(const char *one, const char *other)
{
	size_t sizes[2];
	const char *bytes = file_contents(one, &sizes[0]);
	char *copy = alloc_copy(bytes, sizes[0] + 1, 1);

	bytes = file_contents(other, &sizes[1]);

	bool equal = sizes[0] == sizes[1] && memcmp(copy, bytes, sizes[0]) == 0;

	free(copy);
	return equal;
}
