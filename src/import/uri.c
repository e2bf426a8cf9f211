#include "import/uri.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/alloc.h"
#include "import/base64.h"

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

static const char alphabet[] = LETTERS "0123456789+/";

static const char *find_base64(const char *uri)
{
	static const char marker[] = ";base64,";
	const char *at =
		strncasecmp(uri, "data:", strlen("data:")) == 0 ? strstr(uri, marker) : NULL;

	return at ? at + strlen(marker) : NULL;
}

static size_t decoded_size(size_t length)
{
	return length / 4 * 3 + length % 4 * 3 / 4;
}

static uint8_t *decode_base64(const char *text, size_t size)
{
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
	if (source->size >= size)
		return source_read_start(source, size, error);
	error_set(error, "%s: the file has %" PRIu64 " bytes, not %zu", source->path, source->size,
		  size);
	return NULL;
}

char *uri_file_name(const char *uri, struct error *error)
{
	size_t scheme = strspn(uri, LETTERS "0123456789+-.");

	/* One letter is a drive on Windows. */
	if ((uri[scheme] != ':' || scheme == 1) && strncmp(uri, "//", 2) != 0)
		return uri_decode_percents(uri);
	error_set(error, "\"%.60s\" is neither a local file's path nor base64 data", uri);
	return NULL;
}

uint8_t *uri_data(const char *uri, size_t *size)
{
	const char *text = find_base64(uri);

	if (!text)
		return NULL;
	*size = decoded_size(strspn(text, alphabet));
	return decode_base64(text, *size);
}

static uint8_t *read_base64(const char *text, size_t size, struct error *error)
{
	size_t length = strspn(text, alphabet);

	if (decoded_size(length) >= size)
		return decode_base64(text, size);
	error_set(error, "the base64 data %s after %zu characters, too few for %zu bytes",
		  text[length] && text[length] != '=' ? "goes wrong" : "ends", length, size);
	return NULL;
}

uint8_t *uri_read(const char *uri, const struct source *referrer, size_t size, struct error *error)
{
	const char *text = find_base64(uri);

	if (text)
		return read_base64(text, size, error);

	char *name = uri_file_name(uri, error);
	struct source source;
	uint8_t *bytes = NULL;

	if (name && source_open_beside(&source, referrer, name, error)) {
		bytes = read_start(&source, size, error);
		source_close(&source);
	}
	free(name);
	return bytes;
}
