#include "phigs/archive/codec.h"
#include "phigs/state.h"

#define ALL_TRIANGLE_FLAGS 15

enum mesh_flag {
	HAS_NORMALS = 1 << 0,
	HAS_COLORS = 1 << 1,
	HAS_INDICES = 1 << 2,
	HAS_FACET_NORMALS = 1 << 3,
	HAS_FACET_COLORS = 1 << 4,
	HAS_TRIANGLE_FLAGS = 1 << 5,
	IS_EDGELESS = 1 << 6,
	IS_FACETED = 1 << 7,
	HAS_TANGENTS = 1 << 8,
	HAS_FIRST_UVS = 1 << 9, /* And a bit for each of the other three sets. */
	HAS_FINISH = 1 << 13,
	ALL_MESH_FLAGS = (1 << 14) - 1,
};

/* Of an array, which may be NULL, of things that are all floats. */
#define ALL_FINITE(array, count) \
	(!(array) ||             \
	 phigs_all_finite((const Pfloat *)(array), (count) * (sizeof(*(array)) / sizeof(Pfloat))))

static bool check_mesh(const struct mesh *mesh, struct error *error)
{
	bool is_finite = ALL_FINITE(mesh->positions, mesh->vertex_count) &&
			 ALL_FINITE(mesh->normals, mesh->vertex_count) &&
			 ALL_FINITE(mesh->tangents, mesh->vertex_count) &&
			 ALL_FINITE(mesh->facet_normals, mesh->primitive_count);

	for (int set = 0; set < UV_SET_COUNT; set++)
		is_finite = is_finite && ALL_FINITE(mesh->uvs[set], mesh->vertex_count);
	if (!is_finite)
		return FAIL(error, "a mesh has a number that is not finite");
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

static uint32_t flags_of(const struct mesh *mesh)
{
	uint32_t flags = (mesh->normals ? HAS_NORMALS : 0) | (mesh->colors ? HAS_COLORS : 0) |
			 (mesh->indices ? HAS_INDICES : 0) |
			 (mesh->facet_normals ? HAS_FACET_NORMALS : 0) |
			 (mesh->facet_colors ? HAS_FACET_COLORS : 0) |
			 (mesh->triangle_flags ? HAS_TRIANGLE_FLAGS : 0) |
			 (mesh->edgeless ? IS_EDGELESS : 0) | (mesh->faceted ? IS_FACETED : 0) |
			 (mesh->tangents ? HAS_TANGENTS : 0) | (mesh->finish ? HAS_FINISH : 0);

	for (int set = 0; set < UV_SET_COUNT; set++)
		flags |= mesh->uvs[set] ? (uint32_t)HAS_FIRST_UVS << set : 0;
	return flags;
}

bool mesh_write(byte_array *bytes, const struct mesh *mesh, size_t finish, struct error *error)
{
	size_t vertices = mesh->vertex_count, primitives = mesh->primitive_count;

	if (!check_mesh(mesh, error))
		return false;
	put_u32(bytes, mesh->kind);
	put_u32(bytes, flags_of(mesh));
	put_u32(bytes, mesh->vertex_count);
	put_u32(bytes, mesh->primitive_count);
	put_words(bytes, mesh->positions, 3 * vertices);
	put_words(bytes, mesh->normals, mesh->normals ? 3 * vertices : 0);
	put_padded(bytes, mesh->colors, mesh->colors ? 4 * vertices : 0);
	put_words(bytes, mesh->indices, mesh->indices ? mesh->kind * primitives : 0);
	put_words(bytes, mesh->facet_normals, mesh->facet_normals ? 3 * primitives : 0);
	put_padded(bytes, mesh->facet_colors, mesh->facet_colors ? 4 * primitives : 0);
	put_padded(bytes, mesh->triangle_flags, mesh->triangle_flags ? primitives : 0);
	put_words(bytes, mesh->tangents, mesh->tangents ? 4 * vertices : 0);
	for (int set = 0; set < UV_SET_COUNT; set++)
		put_words(bytes, mesh->uvs[set], mesh->uvs[set] ? 2 * vertices : 0);
	if (mesh->finish)
		put_u64(bytes, finish);
	return true;
}

static void *take_copy(struct cursor *cursor, size_t size)
{
	const void *data = take_padded(cursor, size);

	return data ? alloc_copy(data, size, 1) : NULL;
}

static void read_arrays(struct cursor *cursor, struct mesh *mesh, uint32_t flags)
{
	size_t vertices = mesh->vertex_count, primitives = mesh->primitive_count;

	mesh->positions = take_words(cursor, 3 * vertices);
	if (flags & HAS_NORMALS)
		mesh->normals = take_words(cursor, 3 * vertices);
	if (flags & HAS_COLORS)
		mesh->colors = take_copy(cursor, 4 * vertices);
	if (flags & HAS_INDICES)
		mesh->indices = take_words(cursor, mesh->kind * primitives);
	if (flags & HAS_FACET_NORMALS)
		mesh->facet_normals = take_words(cursor, 3 * primitives);
	if (flags & HAS_FACET_COLORS)
		mesh->facet_colors = take_copy(cursor, 4 * primitives);
	if (flags & HAS_TRIANGLE_FLAGS)
		mesh->triangle_flags = take_copy(cursor, primitives);
	if (flags & HAS_TANGENTS)
		mesh->tangents = take_words(cursor, 4 * vertices);
	for (int set = 0; set < UV_SET_COUNT; set++) {
		if (flags & (uint32_t)HAS_FIRST_UVS << set)
			mesh->uvs[set] = take_words(cursor, 2 * vertices);
	}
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
	read_arrays(cursor, mesh, flags);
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
