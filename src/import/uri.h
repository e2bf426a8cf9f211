/* The references by which a glTF file names its data. */
#pragma once

#include "import/source.h"

/*
 * The first `size` bytes of a base64 data URI, or of a regular file that is named relative to
 * `referrer`. The caller frees them. NULL on failure, which any other kind of address is.
 */
uint8_t *uri_read(const char *uri, const struct source *referrer, size_t size, struct error *error);

/* All the bytes of a data URI. NULL if it is of another kind. */
uint8_t *uri_data(const char *uri, size_t *size);
/* The name of the file that it stands for, which the caller frees. NULL on failure. */
char *uri_file_name(const char *uri, struct error *error);
/* Turns each %XX into its byte. The caller frees the result. */
char *uri_decode_percents(const char *uri);
