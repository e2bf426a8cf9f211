#include "import/xml.h"

#include <expat.h>
#include <string.h>

#include "base/alloc.h"
#include "base/library.h"

#define EXPAT_FUNCTIONS(X)             \
	X(XML_ErrorString)             \
	X(XML_GetCurrentByteCount)     \
	X(XML_GetCurrentByteIndex)     \
	X(XML_GetCurrentColumnNumber)  \
	X(XML_GetCurrentLineNumber)    \
	X(XML_GetErrorCode)            \
	X(XML_Parse)                   \
	X(XML_ParserCreate)            \
	X(XML_ParserFree)              \
	X(XML_SetCharacterDataHandler) \
	X(XML_SetElementHandler)       \
	X(XML_SetEntityDeclHandler)    \
	X(XML_SetUserData)             \
	X(XML_StopParser)
LIBRARY(expat, EXPAT_FUNCTIONS, SONAME_EXPAT, "libexpat1");

struct xml {
	XML_Parser parser;
	const char *place;
	struct xml_handlers handlers;
	struct error *error;
	int depth;
	uint64_t unheard; /* Bytes that were fed since expat last had anything to tell. */
	bool stopped, failed;
};

static const char *local_name(const char *name)
{
	for (const char *at = name; *at; at++) {
		if (*at == ':')
			return at + 1;
	}
	return name;
}

const char *xml_attribute(const struct xml_tag *tag, const char *name)
{
	for (const char **pair = tag->attributes; *pair; pair += 2) {
		const char *found = local_name(pair[0]);

		if (found[0] == name[0] && strcmp(found, name) == 0)
			return pair[1];
	}
	return NULL;
}

void xml_stop(struct xml *xml)
{
	xml->stopped = true;
	expat.XML_StopParser(xml->parser, XML_FALSE);
}

bool xml_has_stopped(const struct xml *xml)
{
	return xml->stopped;
}

uint64_t xml_offset(const struct xml *xml)
{
	return (uint64_t)(expat.XML_GetCurrentByteIndex(xml->parser) +
			  expat.XML_GetCurrentByteCount(xml->parser));
}

static void check(struct xml *xml, bool ok)
{
	if (ok)
		return;
	error_prefix(xml->error, "%s:%lu:%lu: ", xml->place,
		     (unsigned long)expat.XML_GetCurrentLineNumber(xml->parser),
		     (unsigned long)expat.XML_GetCurrentColumnNumber(xml->parser) + 1);
	xml->failed = true;
	xml_stop(xml);
}

/* Expat may make a few more calls after it has been told to stop. */
static bool listens(struct xml *xml)
{
	xml->unheard = 0;
	return !xml->stopped;
}

static void start_element(void *context, const char *name, const char **attributes)
{
	struct xml *xml = context;
	const struct xml_tag tag = { local_name(name), attributes };

	if (!listens(xml))
		return;
	if (++xml->depth > XML_MAX_DEPTH)
		check(xml, FAIL(xml->error, "elements lie more than %d deep, which is the limit",
				XML_MAX_DEPTH));
	else if (xml->handlers.start)
		check(xml, xml->handlers.start(xml->handlers.context, &tag));
}

static void end_element(void *context, const char *name)
{
	struct xml *xml = context;

	xml->depth--;
	if (listens(xml) && xml->handlers.end)
		check(xml, xml->handlers.end(xml->handlers.context, local_name(name)));
}

static void take_text(void *context, const char *text, int length)
{
	struct xml *xml = context;

	if (listens(xml) && xml->handlers.text)
		check(xml, xml->handlers.text(xml->handlers.context, text, (size_t)length));
}

static void refuse_entity(void *context, const char *name, int is_parameter, const char *value,
			  int length, const char *base, const char *system, const char *public,
			  const char *notation)
{
	struct xml *xml = context;

	(void)is_parameter, (void)value, (void)length, (void)base;
	(void)system, (void)public, (void)notation;
	if (listens(xml))
		check(xml, FAIL(xml->error, "the entity \"%.40s\" may not be declared", name));
}

struct xml *xml_create(const char *place, const struct xml_handlers *handlers, struct error *error)
{
	if (!library_load(&expat_library, error)) {
		error_prefix(error, "%s: ", place);
		return NULL;
	}

	struct xml xml = { expat.XML_ParserCreate(NULL), place, *handlers, .error = error };

	if (!xml.parser) {
		error_set(error, "%s: there is no memory for a parser", place);
		return NULL;
	}

	struct xml *made = alloc_copy(&xml, 1, sizeof(xml));

	expat.XML_SetUserData(xml.parser, made);
	expat.XML_SetElementHandler(xml.parser, start_element, end_element);
	expat.XML_SetCharacterDataHandler(xml.parser, take_text);
	expat.XML_SetEntityDeclHandler(xml.parser, refuse_entity);
	return made;
}

void xml_destroy(struct xml *xml)
{
	if (xml)
		expat.XML_ParserFree(xml->parser);
	free(xml);
}

bool xml_feed(struct xml *xml, const void *bytes, size_t size, bool last)
{
	if (xml->stopped)
		return !xml->failed;
	xml->unheard += size;
	if (expat.XML_Parse(xml->parser, bytes, (int)size, last) != XML_STATUS_OK && !xml->stopped)
		check(xml, FAIL(xml->error, "bad XML: %s",
				expat.XML_ErrorString(expat.XML_GetErrorCode(xml->parser))));
	if (xml->unheard > XML_MAX_TAG && !xml->stopped)
		check(xml, FAIL(xml->error, "a tag is longer than %d MiB, which is the limit",
				(int)(XML_MAX_TAG >> 20)));
	return !xml->failed;
}
