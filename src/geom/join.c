#include "geom/join.h"

#include <string.h>

#include "base/alloc.h"

bool joiner_accepts(const struct joiner *joiner, const struct mesh *part)
{
	const struct mesh *mesh = joiner->mesh;

	for (int set = 0; mesh && set < UV_SET_COUNT; set++) {
		if (!mesh->uvs[set] != !part->uvs[set])
			return false;
	}
	return !mesh ||
	       (mesh->kind == part->kind && mesh->edgeless == part->edgeless &&
		mesh->faceted == part->faceted && mesh->finish == part->finish &&
		!mesh->tangents == !part->tangents && !mesh->normals == !part->normals &&
		!mesh->colors == !part->colors && !mesh->facet_normals == !part->facet_normals &&
		!mesh->facet_colors == !part->facet_colors);
}

#define RESIZE(array, count) \
	((array) = (array) ? alloc_resize(array, count, sizeof(*(array))) : NULL)

static void set_room(struct joiner *joiner, size_t vertices, size_t primitives)
{
	struct mesh *mesh = joiner->mesh;

	RESIZE(mesh->positions, vertices);
	RESIZE(mesh->normals, vertices);
	RESIZE(mesh->colors, vertices);
	for (int set = 0; set < UV_SET_COUNT; set++)
		RESIZE(mesh->uvs[set], vertices);
	RESIZE(mesh->tangents, vertices);
	RESIZE(mesh->indices, primitives * mesh->kind);
	RESIZE(mesh->facet_normals, primitives);
	RESIZE(mesh->facet_colors, primitives);
	RESIZE(mesh->triangle_flags, primitives);
	joiner->vertex_room = vertices;
	joiner->primitive_room = primitives;
}

/* The whole's array is made when a part first has one. What no part supplies is zero. */
static inline void *append(void *whole, size_t room, size_t at, const void *part, size_t count,
			   size_t size)
{
	if (!whole && part)
		whole = alloc_zeroed(room, size);
	if (part)
		memcpy((char *)whole + at * size, part, count * size);
	else if (whole)
		memset((char *)whole + at * size, 0, count * size);
	return whole;
}

#define APPEND(array, what)                                                                      \
	(mesh->array = append(mesh->array, joiner->what##_room, mesh->what##_count, part->array, \
			      part->what##_count, sizeof(*part->array)))

/* There are none for as long as every vertex is used once, in order. */
static void append_indices(struct joiner *joiner, const struct mesh *part)
{
	struct mesh *mesh = joiner->mesh;
	size_t done = (size_t)mesh->primitive_count * mesh->kind;

	if (!mesh->indices && (part->indices || done != mesh->vertex_count)) {
		mesh->indices = alloc_array(joiner->primitive_room, mesh->kind * sizeof(uint32_t));
		for (size_t corner = 0; corner < done; corner++)
			mesh->indices[corner] = (uint32_t)corner;
	}
	for (size_t i = 0; mesh->indices && i < (size_t)part->primitive_count * part->kind; i++)
		mesh->indices[done + i] = mesh->vertex_count + mesh_index(part, i);
}

void joiner_add(struct joiner *joiner, const struct mesh *part)
{
	if (!joiner->mesh) {
		joiner->mesh = mesh_create(part->kind);
		joiner->mesh->edgeless = part->edgeless;
		joiner->mesh->faceted = part->faceted;
		joiner->mesh->finish = finish_ref(part->finish);
	}

	struct mesh *mesh = joiner->mesh;
	size_t vertices = (size_t)mesh->vertex_count + part->vertex_count;
	size_t primitives = (size_t)mesh->primitive_count + part->primitive_count;

	if (vertices > joiner->vertex_room || primitives > joiner->primitive_room)
		set_room(joiner, vertices + mesh->vertex_count, primitives + mesh->primitive_count);
	APPEND(positions, vertex);
	APPEND(normals, vertex);
	APPEND(colors, vertex);
	for (int set = 0; set < UV_SET_COUNT; set++)
		APPEND(uvs[set], vertex);
	APPEND(tangents, vertex);
	APPEND(facet_normals, primitive);
	APPEND(facet_colors, primitive);
	APPEND(triangle_flags, primitive);
	append_indices(joiner, part);
	mesh->vertex_count = (uint32_t)vertices;
	mesh->primitive_count = (uint32_t)primitives;
}

struct mesh *joiner_take(struct joiner *joiner)
{
	struct mesh *mesh = joiner->mesh;

	if (joiner->vertex_room > mesh->vertex_count)
		set_room(joiner, mesh->vertex_count, mesh->primitive_count);
	mesh_seal(mesh);
	*joiner = (struct joiner){ 0 };
	return mesh;
}

struct mesh *mesh_keep(struct mesh *mesh)
{
	struct joiner joiner = { 0 };

	if (mesh->references > 0)
		return mesh_ref(mesh);
	joiner_add(&joiner, mesh);
	return joiner_take(&joiner);
}
