#include "phigs/archive/codec.h"
#include "phigs/state.h"

#define ALL_TRIANGLE_FLAGS 15

/* With those of the arrays below, these are the flags of a mesh in the file. */
#define IS_EDGELESS (1U << 6)
#define IS_FACETED (1U << 7)
#define HAS_FINISH (1U << 13)
#define ALL_MESH_FLAGS ((1U << 14) - 1)

/* In the order of the file. */
static const struct mesh_array {
	size_t offset; /* Of its pointer in a struct mesh. */
	uint32_t flag; /* 0 if it is always there. */
	enum {
		PER_VERTEX,
		PER_CORNER,
		PER_PRIMITIVE
	} per;
	enum {
		OF_BYTES,
		OF_INDICES,
		OF_FLOATS
	} of;
	size_t width;
} arrays[] = {
	{ offsetof(struct mesh, positions), 0, PER_VERTEX, OF_FLOATS, 3 },
	{ offsetof(struct mesh, normals), 1, PER_VERTEX, OF_FLOATS, 3 },
	{ offsetof(struct mesh, colors), 2, PER_VERTEX, OF_BYTES, 4 },
	{ offsetof(struct mesh, indices), 4, PER_CORNER, OF_INDICES, 1 },
	{ offsetof(struct mesh, facet_normals), 8, PER_PRIMITIVE, OF_FLOATS, 3 },
	{ offsetof(struct mesh, facet_colors), 16, PER_PRIMITIVE, OF_BYTES, 4 },
	{ offsetof(struct mesh, triangle_flags), 32, PER_PRIMITIVE, OF_BYTES, 1 },
	{ offsetof(struct mesh, tangents), 256, PER_VERTEX, OF_FLOATS, 4 },
	{ offsetof(struct mesh, uvs[0]), 512, PER_VERTEX, OF_FLOATS, 2 },
	{ offsetof(struct mesh, uvs[1]), 1024, PER_VERTEX, OF_FLOATS, 2 },
	{ offsetof(struct mesh, uvs[2]), 2048, PER_VERTEX, OF_FLOATS, 2 },
	{ offsetof(struct mesh, uvs[3]), 4096, PER_VERTEX, OF_FLOATS, 2 },
};
_Static_assert(UV_SET_COUNT == 4, "each set needs a row");

static const void *values_of(const struct mesh *mesh, const struct mesh_array *array)
{
	const void *values;

	memcpy((void *)&values, (const char *)mesh + array->offset, sizeof(values));
	return values;
}

static size_t value_count(const struct mesh *mesh, const struct mesh_array *array)
{
	size_t items = array->per == PER_VERTEX ? mesh->vertex_count : mesh->primitive_count;

	return items * array->width * (array->per == PER_CORNER ? mesh->kind : 1);
}

static bool check_mesh(const struct mesh *mesh, struct error *error)
{
	for (size_t i = 0; i < ARRAY_LENGTH(arrays); i++) {
		const Pfloat *floats =
			arrays[i].of == OF_FLOATS ? values_of(mesh, &arrays[i]) : NULL;

		if (floats && !phigs_all_finite(floats, value_count(mesh, &arrays[i])))
			return FAIL(error, "a mesh has a number that is not finite");
	}
	if (mesh->kind != MESH_TRIANGLES &&
	    (mesh->facet_normals || mesh->facet_colors || mesh->triangle_flags))
		return FAIL(error, "a mesh has facets but no triangles");
	for (size_t i = 0; i < (size_t)mesh->primitive_count * mesh->kind; i++) {
		if (mesh_index(mesh, i) >= mesh->vertex_count)
			return FAIL(error, "a mesh uses vertex %u, but has only %u",
				    mesh_index(mesh, i), mesh->vertex_count);
	}
	for (size_t i = 0; mesh->triangle_flags && i < mesh->primitive_count; i++) {
		unsigned flags = mesh->triangle_flags[i];

		if (flags > ALL_TRIANGLE_FLAGS || (i == 0 && flags & TRIANGLE_CONTINUES_FACET))
			return FAIL(error, "a mesh's triangle %zu has the flags %u", i, flags);
	}
	return true;
}

bool mesh_write(byte_array *bytes, const struct mesh *mesh, size_t finish, struct error *error)
{
	uint32_t flags = (mesh->edgeless ? IS_EDGELESS : 0) | (mesh->faceted ? IS_FACETED : 0) |
			 (mesh->finish ? HAS_FINISH : 0);

	if (!check_mesh(mesh, error))
		return false;
	for (size_t i = 0; i < ARRAY_LENGTH(arrays); i++)
		flags |= values_of(mesh, &arrays[i]) ? arrays[i].flag : 0;
	put_words(bytes,
		  (uint32_t[]){ mesh->kind, flags, mesh->vertex_count, mesh->primitive_count }, 4);
	for (size_t i = 0; i < ARRAY_LENGTH(arrays); i++) {
		const void *values = values_of(mesh, &arrays[i]);

		if (values && arrays[i].of == OF_BYTES)
			put_padded(bytes, values, value_count(mesh, &arrays[i]));
		else if (values)
			put_words(bytes, values, value_count(mesh, &arrays[i]));
	}
	if (mesh->finish)
		put_u64(bytes, finish);
	return true;
}

static void *take_copy(struct cursor *cursor, size_t size)
{
	const void *data = take_padded(cursor, size);

	return data ? alloc_copy(data, size, 1) : NULL;
}

static void read_array(struct cursor *cursor, struct mesh *mesh, const struct mesh_array *array)
{
	size_t count = value_count(mesh, array);
	void *values = array->of == OF_BYTES ? take_copy(cursor, count) : take_words(cursor, count);

	memcpy((char *)mesh + array->offset, (void *)&values, sizeof(values));
}

static bool read_into(struct cursor *cursor, struct mesh *mesh, const struct assets *assets,
		      struct error *error)
{
	uint32_t kind = take_u32(cursor), flags = take_u32(cursor);

	if (kind < MESH_POINTS || kind > MESH_TRIANGLES)
		return FAIL(error, "a mesh's primitives have %u corners", kind);
	if (flags > ALL_MESH_FLAGS)
		return FAIL_AS_NEWER(error, "a mesh has the unknown flags 0x%x", flags);
	mesh->kind = kind;
	mesh->edgeless = flags & IS_EDGELESS;
	mesh->faceted = flags & IS_FACETED;
	mesh->vertex_count = take_u32(cursor);
	mesh->primitive_count = take_u32(cursor);
	if (mesh->vertex_count > MESH_MAX_COUNT || mesh->primitive_count > MESH_MAX_COUNT)
		return FAIL(error, "a mesh has more than %u vertices or primitives",
			    MESH_MAX_COUNT);
	for (size_t i = 0; i < ARRAY_LENGTH(arrays); i++) {
		if (arrays[i].flag == 0 || flags & arrays[i].flag)
			read_array(cursor, mesh, &arrays[i]);
	}
	if (flags & HAS_FINISH)
		mesh->finish = finish_ref(assets_get(assets, take_u64(cursor)).finish);
	if (!cursor_is_spent(cursor))
		return FAIL(error, "a mesh's size does not match its counts");
	if (flags & HAS_FINISH && !mesh->finish)
		return FAIL(error, "a mesh's finish does not come before it");
	return check_mesh(mesh, error);
}

struct mesh *mesh_read(struct cursor *cursor, const struct assets *assets, struct error *error)
{
	struct mesh *mesh = mesh_create(MESH_POINTS);

	if (!read_into(cursor, mesh, assets, error)) {
		mesh_unref(mesh);
		return NULL;
	}
	mesh_seal(mesh);
	return mesh;
}
