/* XML, parsed as it arrives. Names lose their namespace prefixes, and entities are refused. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

#define XML_MAX_DEPTH 256
/* Of one tag or comment. Text between tags may be of any length. */
#define XML_MAX_TAG ((uint64_t)16 << 20)

struct xml;

struct xml_tag {
	const char *name;
	const char **attributes; /* Read them with xml_attribute(). */
};

/* Each is optional. One that fails sets the error, which is then given its line and column. */
struct xml_handlers {
	bool (*start)(void *context, const struct xml_tag *tag);
	bool (*end)(void *context, const char *name);
	/* Not terminated, and cut into pieces anywhere, even within a number. */
	bool (*text)(void *context, const char *text, size_t length);
	void *context;
};

/* `place` names the file in messages. It and `error` must outlive the result. NULL on failure. */
struct xml *xml_create(const char *place, const struct xml_handlers *handlers, struct error *error);
/* Accepts NULL. */
void xml_destroy(struct xml *xml);
/* Takes the next bytes, less than 1 GiB of them. */
bool xml_feed(struct xml *xml, const void *bytes, size_t size, bool last);

/* For a handler: what follows this tag is not XML, so leave it. xml_feed() then succeeds. */
void xml_stop(struct xml *xml);
bool xml_has_stopped(const struct xml *xml);
/* For a handler: the offset of the byte after this tag. */
uint64_t xml_offset(const struct xml *xml);

/* NULL if the tag lacks it. */
const char *xml_attribute(const struct xml_tag *tag, const char *name);
