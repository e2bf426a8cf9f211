#include "viewer/render/naming.h"

#include <string.h>

#include "base/array.h"

#define NAME_FIELD "{name}"
#define PATH_FIELD "{path}"
#define USUAL_DIGITS 4

struct text {
	ARRAY(char) bytes;
};

struct target {
	char *path;
	const char *input;
};

static void add(struct text *text, const char *more, size_t length)
{
	ARRAY_APPEND(&text->bytes, more, length);
}

static void add_number(struct text *text, int digits, int number)
{
	char *spelled = alloc_format("%0*d", digits, number);

	add(text, spelled, strlen(spelled));
	free(spelled);
}

static bool skip(const char **at, const char *field)
{
	bool found = strncmp(*at, field, strlen(field)) == 0;

	*at += found ? strlen(field) : 0;
	return found;
}

/* Passes over %d or %0Nd, and returns how many digits that asks for. Otherwise 0. */
static int skip_number_field(const char **at)
{
	const char *field = *at;

	if (strncmp(field, "%0", 2) != 0 || field[2] < '1' || field[2] > '9' || field[3] != 'd')
		return skip(at, "%d");
	*at += 4;
	return field[2] - '0';
}

/* Where the last extension starts, or else the end. */
static const char *extension_of(const char *path)
{
	const char *name = basename(path), *dot = strrchr(name, '.');

	return dot && dot > name && !strchr(dot, '}') ? dot : name + strlen(name);
}

static char *expand(const char *pattern, const char *input, bool is_sequence, int frame)
{
	const char *name = basename(input), *extension = extension_of(pattern);
	bool wants_number = is_sequence;
	struct text text = { 0 };

	for (const char *at = pattern; is_sequence && *at; at++)
		wants_number &= !skip_number_field(&(const char *){ at });
	for (const char *at = pattern;;) {
		int digits = is_sequence ? skip_number_field(&at) : 0;

		if (wants_number && at == extension) {
			add(&text, "-", 1);
			add_number(&text, USUAL_DIGITS, frame);
		}
		if (digits > 0) {
			add_number(&text, digits, frame);
		} else if (skip(&at, NAME_FIELD)) {
			add(&text, name, (size_t)(extension_of(name) - name));
		} else if (skip(&at, PATH_FIELD)) {
			add(&text, input, strlen(input));
		} else {
			ARRAY_PUSH(&text.bytes, *at);
			if (!*at++)
				return text.bytes.items;
		}
	}
}

static bool is_folder(const char *output)
{
	return output[strlen(output) - 1] == '/';
}

/* A shell completes the name of a show's folder with one. */
static char *without_final_slashes(const char *path)
{
	int length = (int)strlen(path);

	while (length > 1 && path[length - 1] == '/')
		length--;
	return alloc_format("%.*s", length, path);
}

bool naming_follows_input(const struct options *options)
{
	const char *output = options->output;

	return is_folder(output) || strstr(output, NAME_FIELD) || strstr(output, PATH_FIELD);
}

char *naming_path(const struct options *options, const char *input, int frame)
{
	const char *output = options->output;

	if (options->render.raw || strcmp(output, "-") == 0)
		return alloc_string(output);

	char *pattern = alloc_format("%s%s", output, is_folder(output) ? NAME_FIELD ".png" : "");
	char *name = without_final_slashes(input ? input : "demo");
	char *path = expand(pattern, name, options_want_sequence(options), frame);

	free(name);
	free(pattern);
	return path;
}

static int compare_targets(const void *a, const void *b)
{
	return strcmp(((const struct target *)a)->path, ((const struct target *)b)->path);
}

static bool check_target(const struct target *target, const struct target *before,
			 struct error *error)
{
	if (options_is_input_name(target->path))
		return FAIL(error, "%s: the picture is a PNG, and must not replace a model",
			    target->path);
	if (!before || compare_targets(before, target) != 0)
		return true;
	error_set(error, "%s and %s would both be written to %s", before->input, target->input,
		  target->path);
	error_set_remedy(error, "give -o a folder that ends in /, or a name with " NAME_FIELD
				" or " PATH_FIELD " in it");
	return false;
}

bool naming_check(const struct options *options, struct error *error)
{
	if (options->render.raw)
		return !naming_follows_input(options) ||
		       FAIL(error, "--raw writes one stream: give -o one file, or -");

	struct target *targets = alloc_zeroed(options->file_count + 1, sizeof(*targets));
	bool fine = true;

	for (size_t i = 0; i < options->file_count; i++)
		targets[i] = (struct target){ naming_path(options, options->files[i], 0),
					      options->files[i] };
	qsort(targets, options->file_count, sizeof(*targets), compare_targets);
	for (size_t i = 0; fine && i < options->file_count; i++)
		fine = check_target(&targets[i], i > 0 ? &targets[i - 1] : NULL, error);
	for (size_t i = 0; i < options->file_count; i++)
		free(targets[i].path);
	free(targets);
	return fine;
}
