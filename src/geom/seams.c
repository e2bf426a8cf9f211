#include "geom/seams.h"

#include "geom/normals.h"

static void *gather(void *array, size_t size, const struct selected_vertex *origins, size_t count)
{
	if (!array)
		return NULL;

	char *gathered = alloc_array(count, size);

	for (size_t i = 0; i < count; i++)
		memcpy(gathered + i * size, (char *)array + origins[i].source * size, size);
	free(array);
	return gathered;
}

#define GATHER(array) \
	mesh->array = gather(mesh->array, sizeof(*mesh->array), seams.origins, mesh->vertex_count);

struct seams mesh_cut_seams(struct mesh *mesh, const uint32_t *variants)
{
	struct selection selection = { 0 };
	struct seams seams = { .uncut_count = mesh->vertex_count };

	selection_renumber(&selection, mesh->vertex_count, mesh->indices, variants,
			   (size_t)mesh->primitive_count * mesh->kind);
	mesh->vertex_count = (uint32_t)selection.vertices.count;
	seams.origins =
		alloc_copy(selection.vertices.items, mesh->vertex_count, sizeof(*seams.origins));
	selection_finish(&selection);
	FOR_EACH_VERTEX_ARRAY(GATHER)
	return seams;
}

/* The mesh's shape as it was before the cuts. It borrows the flags. */
static struct mesh mend(const struct mesh *mesh, const struct seams *seams)
{
	struct mesh whole = {
		.kind = MESH_TRIANGLES,
		.vertex_count = seams->uncut_count,
		.positions = alloc_zeroed(seams->uncut_count, sizeof(struct vec3f)),
		.primitive_count = mesh->primitive_count,
		.indices = alloc_array(mesh->primitive_count, 3 * sizeof(uint32_t)),
		.triangle_flags = mesh->triangle_flags,
	};

	for (size_t i = 0; i < mesh->vertex_count; i++)
		whole.positions[seams->origins[i].source] = mesh->positions[i];
	for (size_t i = 0; i < (size_t)3 * mesh->primitive_count; i++)
		whole.indices[i] = seams->origins[mesh->indices[i]].source;
	return whole;
}

void mesh_complete_normals_across(struct mesh *mesh, const struct seams *seams, bool creases)
{
	void (*complete)(struct mesh *) = creases ? mesh_complete_normals : mesh_smooth_normals;

	if (!seams->origins || mesh->normals) {
		complete(mesh);
		return;
	}

	struct mesh whole = mend(mesh, seams);

	complete(&whole);

	struct seams creased = mesh_cut_seams(mesh, whole.indices);

	mesh->normals = alloc_array(mesh->vertex_count, sizeof(*mesh->normals));
	for (size_t i = 0; i < mesh->vertex_count; i++)
		mesh->normals[i] = whole.normals[creased.origins[i].variant];
	free(creased.origins);
	free(whole.positions);
	free(whole.normals);
	free(whole.indices);
}
