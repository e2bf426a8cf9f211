#include "import/uri.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/alloc.h"
#include "import/base64.h"

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

static uint8_t *decode_base64(const char *text, size_t size, struct error *error)
{
	static const char alphabet[] = LETTERS "0123456789+/";
	size_t length = strspn(text, alphabet);

	if (length / 4 * 3 + length % 4 * 3 / 4 < size) {
		error_set(error, "the base64 data %s after %zu characters, too few for %zu bytes",
			  text[length] && text[length] != '=' ? "goes wrong" : "ends", length,
			  size);
		return NULL;
	}

	uint8_t *bytes = alloc_array(size, 1);

	base64_decode(text, bytes, size);
	return bytes;
}

char *uri_decode_percents(const char *uri)
{
	char *name = alloc_string(uri), *to = name;

	for (const char *at = uri; *at; at++) {
		if (at[0] == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2])) {
			*to++ = (char)strtol((const char[]){ at[1], at[2], '\0' }, NULL, 16);
			at += 2;
		} else {
			*to++ = *at;
		}
	}
	*to = '\0';
	return name;
}

static uint8_t *read_start(const struct source *source, size_t size, struct error *error)
{
	if (source->size < size) {
		error_set(error, "%s: the file has %" PRIu64 " bytes, not %zu", source->path,
			  source->size, size);
		return NULL;
	}

	uint8_t *bytes = alloc_array(size, 1);

	if (source_read(source, 0, bytes, size, error))
		return bytes;
	free(bytes);
	return NULL;
}

uint8_t *uri_read(const char *uri, const struct source *referrer, size_t size, struct error *error)
{
	static const char marker[] = ";base64,";
	const char *data =
		strncasecmp(uri, "data:", strlen("data:")) == 0 ? strstr(uri, marker) : NULL;

	if (data)
		return decode_base64(data + strlen(marker), size, error);
	if (uri[strspn(uri, LETTERS "0123456789+-.")] == ':' || strncmp(uri, "//", 2) == 0) {
		error_set(error, "\"%.60s\" is neither a local file's path nor base64 data", uri);
		return NULL;
	}

	char *name = uri_decode_percents(uri);
	struct source source;
	uint8_t *bytes = NULL;

	if (source_open_beside(&source, referrer, name, error)) {
		bytes = read_start(&source, size, error);
		source_close(&source);
	}
	free(name);
	return bytes;
}
