/*
 * Elements and meshes as an archive holds them. Each writer refuses what its reader would, so a
 * file that was written can be read. Errors give the cause; the caller adds the place.
 */
#pragma once

#include "base/error.h"
#include "css/element.h"
#include "phigs/archive/bytes.h"

/* The kinds of element. Within the last two ranges, a kind never changes its meaning. */
enum {
	KIND_EXECUTE = 1,
	KIND_MESH = 2,
	KIND_FIRST_CORE = 0x100,
	KIND_FIRST_RECORD = 0x1000,
};

#define FAIL_AS_NEWER(error, ...) \
	(error_set(error, __VA_ARGS__), error_set_remedy(error, "use a newer vitrine"), false)

/* For an element that is not an execution, a mesh or a record. 0 if it has none. */
uint32_t core_kind(enum element_type type);
bool core_write(byte_array *bytes, const struct element *element, struct error *error);
bool core_read(uint32_t kind, struct cursor *cursor, struct element *element, struct error *error);

void record_write(byte_array *bytes, const struct record *record);
/* Needs the lock of PHIGS. The element lasts until the next is made. */
bool record_read(uint32_t kind, struct cursor *cursor, struct element *element,
		 struct error *error);

/* What is written once and then named by its number. One of the three is set. */
struct asset {
	struct mesh *mesh;
	struct finish *finish;
	struct bitmap *bitmap;
};

/* Those that have been read so far. It holds a reference to each. */
struct assets {
	ARRAY(struct asset) all;
};

/* Zeroed, if there is none with that number. */
static inline struct asset assets_get(const struct assets *assets, uint64_t number)
{
	return number < assets->all.count ? assets->all.items[number] : (struct asset){ 0 };
}

/* Tells it from all others, of any of the three kinds. 0 for a zeroed one. */
static inline uint64_t asset_key(struct asset asset)
{
	if (asset.finish)
		return asset.finish->serial << 1 | 1;
	if (asset.bitmap)
		return asset.bitmap->serial << 1 | 1;
	return asset.mesh ? asset.mesh->serial << 1 : 0;
}

/* The writers are given the numbers of what the asset holds. The readers give NULL on failure. */
bool mesh_write(byte_array *bytes, const struct mesh *mesh, size_t finish, struct error *error);
struct mesh *mesh_read(struct cursor *cursor, const struct assets *assets, struct error *error);
bool finish_write(byte_array *bytes, const struct finish *finish,
		  const size_t bitmaps[TEXTURE_ROLE_COUNT], struct error *error);
struct finish *finish_read(struct cursor *cursor, const struct assets *assets, struct error *error);
void bitmap_write(byte_array *bytes, const struct bitmap *bitmap);
struct bitmap *bitmap_read(struct cursor *cursor, struct error *error);
