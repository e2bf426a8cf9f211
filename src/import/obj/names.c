#include "import/obj/names.h"

struct name {
	uint32_t number;
	size_t length;
	char text[];
};

void names_finish(struct names *names)
{
	map_finish(&names->by_hash, free);
	ARRAY_FINISH(&names->texts);
}

uint32_t names_number(struct names *names, struct word word)
{
	uint64_t key = hash_bytes(word.start, word.length);
	struct name *name;

	for (; (name = map_get(&names->by_hash, key)); key++) {
		if (name->length == word.length && memcmp(name->text, word.start, word.length) == 0)
			return name->number;
	}
	name = alloc_zeroed(1, sizeof(*name) + word.length + 1);
	name->number = (uint32_t)names->texts.count;
	name->length = word.length;
	memcpy(name->text, word.start, word.length);
	map_put(&names->by_hash, key, name);
	ARRAY_PUSH(&names->texts, name->text);
	return name->number;
}
