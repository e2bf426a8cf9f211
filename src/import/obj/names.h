/* Numbers names from 0 up, in order of first appearance. Zeroed, it has none. */
#pragma once

#include "base/map.h"
#include "import/text.h"

struct names {
	struct map by_hash;
	ARRAY(const char *) texts;
};

void names_finish(struct names *names);
uint32_t names_number(struct names *names, struct word word);
