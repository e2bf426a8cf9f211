#include "phigs/archive/transaction.h"

#include <inttypes.h>

#include "phigs/archive/codec.h"
#include "phigs/element.h"

/* In a file, the parts of each transaction are numbered from here. */
#define FIRST_PART_ID ((int64_t)1 << 32)

struct writer {
	struct transaction *transaction;
	const struct family *family;
	const struct contents *before;
	struct error *error;
};

/* SIZE_MAX if it has not been written. */
static size_t number_of(const struct writer *writer, struct asset asset)
{
	size_t number = map_get_index(&writer->before->asset_numbers, asset_key(asset));

	return number != SIZE_MAX
		       ? number
		       : map_get_index(&writer->transaction->new_assets, asset_key(asset));
}

/* Ends the asset's entry, and returns its number. */
static size_t end_asset(const struct writer *writer, struct asset asset, size_t entry)
{
	struct transaction *transaction = writer->transaction;
	size_t number = writer->before->asset_count + transaction->new_keys.count;

	block_end(&transaction->bytes, entry);
	map_put_index(&transaction->new_assets, asset_key(asset), number);
	ARRAY_PUSH(&transaction->new_keys, asset_key(asset));
	return number;
}

/* These three write the asset unless it has been written. They give its number, or SIZE_MAX. */
static size_t save_bitmap(const struct writer *writer, struct bitmap *bitmap)
{
	struct asset asset = { .bitmap = bitmap };

	if (number_of(writer, asset) != SIZE_MAX)
		return number_of(writer, asset);

	size_t entry = block_begin(&writer->transaction->bytes, ENTRY_BITMAP);

	bitmap_write(&writer->transaction->bytes, bitmap);
	return end_asset(writer, asset, entry);
}

static size_t save_finish(const struct writer *writer, struct finish *finish)
{
	struct asset asset = { .finish = finish };
	size_t bitmaps[TEXTURE_ROLE_COUNT] = { 0 };

	if (number_of(writer, asset) != SIZE_MAX)
		return number_of(writer, asset);
	for (int role = 0; role < TEXTURE_ROLE_COUNT; role++) {
		if (finish->textures[role].bitmap)
			bitmaps[role] = save_bitmap(writer, finish->textures[role].bitmap);
	}

	size_t entry = block_begin(&writer->transaction->bytes, ENTRY_FINISH);

	return finish_write(&writer->transaction->bytes, finish, bitmaps, writer->error)
		       ? end_asset(writer, asset, entry)
		       : SIZE_MAX;
}

static size_t save_mesh(const struct writer *writer, struct mesh *mesh)
{
	struct asset asset = { .mesh = mesh };

	if (number_of(writer, asset) != SIZE_MAX)
		return number_of(writer, asset);

	size_t finish = mesh->finish ? save_finish(writer, mesh->finish) : 0;
	size_t entry = block_begin(&writer->transaction->bytes, ENTRY_MESH);

	return finish != SIZE_MAX &&
			       mesh_write(&writer->transaction->bytes, mesh, finish, writer->error)
		       ? end_asset(writer, asset, entry)
		       : SIZE_MAX;
}

static bool write_new_meshes(const struct writer *writer, const struct structure *structure)
{
	struct element_reader reader = structure_read(structure, 0);

	for (struct element element; element_next(&reader, &element);) {
		if (element.type == ELEMENT_MESH && save_mesh(writer, element.mesh) == SIZE_MAX)
			return false;
	}
	return true;
}

static void write_id(const struct writer *writer, int64_t id)
{
	if (!id_is_numbered(id))
		id = FIRST_PART_ID + (int64_t)family_place(writer->family, id);
	put_u64(&writer->transaction->bytes, (uint64_t)id);
}

static uint32_t kind_of(const struct element *element)
{
	switch (element->type) {
	case ELEMENT_EXECUTE:
		return KIND_EXECUTE;
	case ELEMENT_MESH:
		return KIND_MESH;
	case ELEMENT_RECORD:
		return KIND_FIRST_RECORD + element_phigs_type(element);
	default:
		return core_kind(element->type);
	}
}

static bool write_element(const struct writer *writer, const struct element *element)
{
	byte_array *bytes = &writer->transaction->bytes;
	uint32_t kind = kind_of(element);
	size_t block = block_begin(bytes, kind);

	if (!kind)
		return FAIL(writer->error, "archives have no form for it");
	if (kind == KIND_EXECUTE)
		write_id(writer, element->structure);
	else if (kind == KIND_MESH)
		put_u64(bytes, number_of(writer, (struct asset){ .mesh = element->mesh }));
	else if (kind >= KIND_FIRST_RECORD)
		record_write(bytes, &element->record);
	else if (!core_write(bytes, element, writer->error))
		return false;
	block_end(bytes, block);
	return true;
}

static bool write_structure(const struct writer *writer, const struct structure *structure)
{
	byte_array *bytes = &writer->transaction->bytes;
	const char *name = structure_name(structure) ? structure_name(structure) : "";
	struct element_reader reader = structure_read(structure, 0);
	size_t entry = block_begin(bytes, ENTRY_STRUCTURE), position = 1;

	write_id(writer, structure_id(structure));
	put_u32(bytes, (uint32_t)strlen(name));
	put_padded(bytes, name, strlen(name));
	for (struct element element; element_next(&reader, &element); position++) {
		if (!write_element(writer, &element)) {
			error_prefix(writer->error, "element %zu: ", position);
			return false;
		}
	}
	block_end(bytes, entry);
	return true;
}

bool transaction_save(struct transaction *transaction, const struct family *family,
		      const struct contents *before, struct error *error)
{
	struct writer writer = { transaction, family, before, error };

	ARRAY_FOR_EACH (member, &family->members) {
		if (!write_new_meshes(&writer, *member) || !write_structure(&writer, *member)) {
			error_prefix(error, "structure %" PRId64 ": ", structure_id(*member));
			return false;
		}
	}
	return true;
}

void transaction_delete(struct transaction *transaction, const struct family *family)
{
	size_t entry = block_begin(&transaction->bytes, ENTRY_DELETION);

	ARRAY_FOR_EACH (member, &family->members)
		put_u32(&transaction->bytes, (uint32_t)structure_id(*member));
	block_end(&transaction->bytes, entry);
}

void transaction_finish(struct transaction *transaction)
{
	ARRAY_FINISH(&transaction->bytes);
	ARRAY_FINISH(&transaction->new_keys);
	map_finish(&transaction->new_assets, NULL);
}
