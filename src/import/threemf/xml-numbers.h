/* Attributes that hold numbers. A failure's message names the attribute. */
#pragma once

#include "import/xml.h"

/* What an absent whole number reads as, where it may be absent. */
#define XML_ABSENT UINT32_MAX

/* Moves past the next of the finite numbers that spaces part. False if there is none. */
bool xml_next_number(const char **at, double *value);
/* Exactly `count` of them. */
bool xml_numbers(const struct xml_tag *tag, const char *name, size_t count, double *values,
		 struct error *error);
bool xml_index(const struct xml_tag *tag, const char *name, uint32_t *value, struct error *error);
/* Leaves *value alone if the attribute is absent. */
bool xml_optional_index(const struct xml_tag *tag, const char *name, uint32_t *value,
			struct error *error);
