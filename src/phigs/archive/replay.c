/* Reading transactions. Nothing in them is trusted. */
#include <inttypes.h>

#include "phigs/archive/codec.h"
#include "phigs/archive/transaction.h"

struct reading {
	struct replay *replay;
	struct store *store;
	struct map parts; /* By their ids in this transaction. */
	struct family defined;
	ARRAY(int32_t) deleted;
	const unsigned char *place; /* Where the block being read begins. */
	struct error *error;
};

static struct structure *find_part(struct reading *reading, int64_t id)
{
	struct structure *part = map_get(&reading->parts, (uint64_t)id);

	if (!part) {
		part = store_add(reading->store);
		map_put(&reading->parts, (uint64_t)id, part);
	}
	return part;
}

static bool read_execution(struct reading *reading, struct cursor *cursor, struct element *element)
{
	int64_t id = (int64_t)take_u64(cursor);

	element->type = ELEMENT_EXECUTE;
	element->structure = id_is_numbered(id) ? id : structure_id(find_part(reading, id));
	return true;
}

static bool read_mesh_use(struct reading *reading, struct cursor *cursor, struct element *element)
{
	uint64_t number = take_u64(cursor);

	element->type = ELEMENT_MESH;
	element->mesh = assets_get(&reading->replay->assets, number).mesh;
	return element->mesh || FAIL(reading->error, "no mesh %" PRIu64 " comes before it", number);
}

static bool read_value(struct reading *reading, uint32_t kind, struct cursor *cursor,
		       struct element *element)
{
	if (kind == KIND_EXECUTE)
		return read_execution(reading, cursor, element);
	if (kind == KIND_MESH)
		return read_mesh_use(reading, cursor, element);
	if (kind >= KIND_FIRST_RECORD)
		return record_read(kind, cursor, element, reading->error);
	return core_read(kind, cursor, element, reading->error);
}

static bool read_element(struct reading *reading, struct cursor *cursor,
			 struct structure *structure)
{
	struct element element;
	struct cursor value;

	reading->place = cursor->at;

	uint32_t kind = take_block(cursor, &value);

	if (cursor->overrun)
		return FAIL(reading->error, "it runs past the end of its structure");
	if (!read_value(reading, kind, &value, &element))
		return false;
	if (!cursor_is_spent(&value))
		return FAIL(reading->error, "its size does not match its contents");
	structure_append(structure, &element);
	return true;
}

static bool read_name(struct reading *reading, struct cursor *cursor, struct structure *structure)
{
	uint32_t length = take_u32(cursor);
	const char *chars = take_padded(cursor, length);

	if (!chars || memchr(chars, '\0', length))
		return FAIL(reading->error, "a structure's name is damaged");

	char *name = length > 0 ? memcpy(alloc_zeroed((size_t)length + 1, 1), chars, length) : NULL;

	structure_set_name(structure, name);
	free(name);
	return true;
}

static bool read_structure(struct reading *reading, struct cursor *cursor)
{
	int64_t id = (int64_t)take_u64(cursor);
	struct structure *structure =
		id_is_numbered(id) ? store_open(reading->store, id) : find_part(reading, id);

	if (family_has(&reading->defined, structure))
		return FAIL(reading->error, "structure %" PRId64 " is defined twice", id);
	family_add(&reading->defined, structure);
	structure_discard(reading->store, structure, 0, structure_length(structure));
	if (!read_name(reading, cursor, structure))
		return false;
	while (cursor->left > 0) {
		if (!read_element(reading, cursor, structure)) {
			error_prefix(reading->error, "structure %" PRId64 ", element %zu: ", id,
				     structure_length(structure) + 1);
			return false;
		}
	}
	return true;
}

/* Takes what a reader gave. */
static bool add_asset(struct reading *reading, struct asset asset)
{
	if (asset_key(asset) == 0)
		return false;
	ARRAY_PUSH(&reading->replay->assets.all, asset);
	contents_add_asset(reading->replay->contents, asset_key(asset));
	return true;
}

static bool read_deletion(struct reading *reading, struct cursor *cursor)
{
	while (cursor->left > 0)
		ARRAY_PUSH(&reading->deleted, (int32_t)take_u32(cursor));
	return !cursor->overrun || FAIL(reading->error, "a deletion ends in part of an id");
}

static bool read_entry(struct reading *reading, struct cursor *cursor)
{
	const struct assets *assets = &reading->replay->assets;
	struct cursor entry;

	reading->place = cursor->at;

	uint32_t kind = take_block(cursor, &entry);

	if (cursor->overrun)
		return FAIL(reading->error, "an entry runs past the end of its transaction");
	switch (kind) {
	case ENTRY_MESH:
		return add_asset(reading, (struct asset){ .mesh = mesh_read(&entry, assets,
									    reading->error) });
	case ENTRY_FINISH:
		return add_asset(reading, (struct asset){ .finish = finish_read(&entry, assets,
										reading->error) });
	case ENTRY_BITMAP:
		return add_asset(reading,
				 (struct asset){ .bitmap = bitmap_read(&entry, reading->error) });
	case ENTRY_STRUCTURE:
		return read_structure(reading, &entry);
	case ENTRY_DELETION:
		return read_deletion(reading, &entry);
	default:
		return kind >= FIRST_OPTIONAL_ENTRY ||
		       FAIL_AS_NEWER(reading->error, "an entry's kind, 0x%x, is unknown", kind);
	}
}

bool transaction_replay(void *context, struct cursor *cursor, uint64_t offset, struct error *error)
{
	struct replay *replay = context;
	struct reading reading = { replay, replay->contents->store, .error = error };
	const struct cursor whole = *cursor;
	bool ok = true;

	while (ok && cursor->left > 0)
		ok = read_entry(&reading, cursor);
	if (!ok)
		error_prefix(error, "byte %" PRIu64 ": ",
			     offset + (uint64_t)(reading.place - whole.at));
	contents_hold(replay->contents, &reading.defined, whole.left);
	ARRAY_FOR_EACH (id, &reading.deleted)
		contents_drop(replay->contents, *id);
	ARRAY_FINISH(&reading.deleted);
	family_finish(&reading.defined);
	map_finish(&reading.parts, NULL);
	return ok;
}

void replay_finish(struct replay *replay)
{
	ARRAY_FOR_EACH (asset, &replay->assets.all) {
		mesh_unref(asset->mesh);
		finish_unref(asset->finish);
		bitmap_unref(asset->bitmap);
	}
	ARRAY_FINISH(&replay->assets.all);
}
