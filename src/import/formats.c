#include "import/formats.h"

#include <stdio.h>
#include <strings.h>

#include "import/import.h"

static const struct format formats[] = {
#define X(name, up, end, ...) { read_##name, up, end, (const char *const[]){ __VA_ARGS__, NULL } },
	FOR_EACH_READER(X)
#undef X
};

const struct format *format_of(const char *path)
{
	const char *extension = strrchr(path, '.');

	for (size_t i = 0; extension && i < ARRAY_LENGTH(formats); i++) {
		for (const char *const *known = formats[i].extensions; *known; known++) {
			if (strcasecmp(extension, *known) == 0)
				return &formats[i];
		}
	}
	return NULL;
}

bool import_is_model_name(const char *path)
{
	return format_of(path) != NULL;
}

bool import_has_open_end(const char *path)
{
	const struct format *format = format_of(path);
	const char *extension = strrchr(path, '.');

	return format ? format->end == END_OPEN : extension && strcasecmp(extension, ".mtl") == 0;
}

bool format_refuse(const char *path, const char *other, struct error *error)
{
	char choices[512] = "";

	for (size_t i = 0; i < ARRAY_LENGTH(formats); i++) {
		for (const char *const *known = formats[i].extensions; *known; known++) {
			size_t used = strlen(choices);

			snprintf(choices + used, sizeof(choices) - used, "%s%s",
				 used > 0 ? ", " : "", *known);
		}
	}
	error_set(error, "%s: unknown type of file", path);
	error_set_remedy(error, "the name must end in one of %s%s%s", choices, other ? ", " : "",
			 other ? other : "");
	return false;
}
