#include "phigs/archive/contents.h"

struct structure *contents_find(const struct contents *contents, int64_t id)
{
	return map_get(&contents->held, (uint64_t)id) ? store_find(contents->store, id) : NULL;
}

void contents_list(const struct contents *contents, struct family *family)
{
	for (size_t i = 0; i < store_numbered_count(contents->store); i++)
		family_add(family, contents_find(contents,
						 structure_id(store_numbered(contents->store, i))));
}

static void release(struct contents *contents, int64_t id)
{
	size_t size = map_get_index(&contents->held, (uint64_t)id);

	contents->held_size -= size == SIZE_MAX ? 0 : size;
	map_remove(&contents->held, (uint64_t)id);
}

void contents_hold(struct contents *contents, const struct family *family, size_t size)
{
	size_t count = 0;

	ARRAY_FOR_EACH (member, &family->members)
		count += structure_is_numbered(*member);
	if (count == 0)
		return;
	ARRAY_FOR_EACH (member, &family->members) {
		if (!structure_is_numbered(*member))
			continue;
		release(contents, structure_id(*member));
		map_put_index(&contents->held, (uint64_t)structure_id(*member), size / count);
		contents->held_size += size / count;
	}
}

void contents_drop(struct contents *contents, int64_t id)
{
	release(contents, id);
	if (!structure_callers(store_open_empty(contents->store, id)))
		store_delete(contents->store, id);
}

void contents_add_asset(struct contents *contents, uint64_t key)
{
	map_put_index(&contents->asset_numbers, key, contents->asset_count++);
}

void contents_forget_assets(struct contents *contents)
{
	map_finish(&contents->asset_numbers, NULL);
	contents->asset_count = 0;
}

void contents_finish(struct contents *contents)
{
	contents_forget_assets(contents);
	map_finish(&contents->held, NULL);
	store_destroy(contents->store);
}
