/* Morphing and skinning. A bent mesh has new positions, normals and tangents, and borrows the rest.
 */
#include "animation/rig.h"
#include "base/parallel.h"

/* Vertices: enough to be worth a thread, and few enough to stay in the cache between steps. */
#define BLOCK_SIZE ((size_t)4096)
#define MAX_COORDINATE 1e30F

typedef float lanes __attribute__((vector_size(4 * sizeof(float)), aligned(sizeof(float))));

/* An affine matrix, as columns. */
struct columns {
	lanes x, y, z, move;
};

struct bending {
	const struct pliable *pliable;
	const double *weights;
	struct columns *palette; /* One for each joint, or NULL. */
	struct mesh *mesh;
	size_t first; /* Among the vertices of all the meshes. */
};

struct job {
	struct bending *bendings;
	size_t count;
};

static lanes column_of(const struct mat4 *matrix, int column)
{
	return (lanes){ (float)matrix->m[0][column], (float)matrix->m[1][column],
			(float)matrix->m[2][column], 0 };
}

/* Joints place vertices in the world, so the node's own transformation is taken back out. */
static struct columns *make_palette(const struct animation *animation,
				    const struct deformer *deformer)
{
	const struct rig_node *nodes = animation->nodes.items;
	struct columns *palette = alloc_array(deformer->skin.joint_count, sizeof(*palette));
	struct mat4 to_node = mat4_identity();

	mat4_invert(&nodes[deformer->node].world, &to_node);
	for (size_t i = 0; i < deformer->pliable.joints_used; i++) {
		const struct joint *joint = &deformer->skin.joints[i];
		struct mat4 to_world = mat4_multiply(&nodes[joint->node].world, &joint->unbind);
		struct mat4 matrix = mat4_multiply(&to_node, &to_world);

		palette[i] = (struct columns){ column_of(&matrix, 0), column_of(&matrix, 1),
					       column_of(&matrix, 2), column_of(&matrix, 3) };
	}
	return palette;
}

static void add_step(struct vec3f *to, struct vec3f step, float weight)
{
	*to = (struct vec3f){ to->x + weight * step.x, to->y + weight * step.y,
			      to->z + weight * step.z };
}

static void apply_morph(struct mesh *mesh, const struct morph *morph, float weight, size_t begin,
			size_t end)
{
	for (size_t i = begin; morph->positions && i < end; i++)
		add_step(&mesh->positions[i], morph->positions[i], weight);
	for (size_t i = begin; morph->normals && i < end; i++)
		add_step(&mesh->normals[i], morph->normals[i], weight);
	for (size_t i = begin; morph->tangents && i < end; i++)
		add_step(&mesh->tangents[i].direction, morph->tangents[i], weight);
}

static inline struct columns blend(const struct columns *palette,
				   const struct influence *influences, size_t count)
{
	struct columns sum = { 0 };

	for (size_t i = 0; i < count; i++) {
		float weight = influences[i].weight;

		if (weight == 0)
			continue;

		const struct columns *joint = &palette[influences[i].joint];

		sum.x += weight * joint->x;
		sum.y += weight * joint->y;
		sum.z += weight * joint->z;
		sum.move += weight * joint->move;
	}
	return sum;
}

static inline void carry(const struct columns *matrix, struct vec3f *v, lanes move)
{
	lanes carried = matrix->x * v->x + matrix->y * v->y + matrix->z * v->z + move;

	*v = (struct vec3f){ carried[0], carried[1], carried[2] };
}

static void apply_skin(const struct bending *bending, size_t begin, size_t end)
{
	size_t per_vertex = bending->pliable->influences_per_vertex;
	struct mesh *mesh = bending->mesh;

	for (size_t i = begin; i < end; i++) {
		struct columns matrix =
			blend(bending->palette, bending->pliable->influences + i * per_vertex,
			      per_vertex);

		carry(&matrix, &mesh->positions[i], matrix.move);
		if (mesh->normals)
			carry(&matrix, &mesh->normals[i], (lanes){ 0 });
		if (mesh->tangents)
			carry(&matrix, &mesh->tangents[i].direction, (lanes){ 0 });
	}
}

static inline void make_unit(struct vec3f *v)
{
	float square = v->x * v->x + v->y * v->y + v->z * v->z, scale = 1 / sqrtf(square);

	*v = isnormal(square) ? (struct vec3f){ v->x * scale, v->y * scale, v->z * scale }
			      : (struct vec3f){ 0 };
}

/* Makes the vertices keep a mesh's promises, whatever the numbers were. */
static void settle(struct mesh *mesh, size_t begin, size_t end)
{
	for (size_t i = begin; i < end; i++) {
		struct vec3f p = mesh->positions[i];

		if (!(fabsf(p.x) + fabsf(p.y) + fabsf(p.z) <= MAX_COORDINATE))
			mesh->positions[i] = (struct vec3f){ 0 };
	}
	for (size_t i = begin; mesh->normals && i < end; i++)
		make_unit(&mesh->normals[i]);
	for (size_t i = begin; mesh->tangents && i < end; i++)
		make_unit(&mesh->tangents[i].direction);
}

#define COPY_FROM_REST(array)                                                 \
	(rest->array ? (void)memcpy(mesh->array + begin, rest->array + begin, \
				    (end - begin) * sizeof(*rest->array))     \
		     : (void)0)

static void bend(const struct bending *bending, size_t begin, size_t end)
{
	const struct pliable *pliable = bending->pliable;
	const struct mesh *rest = pliable->rest;
	struct mesh *mesh = bending->mesh;

	COPY_FROM_REST(positions);
	COPY_FROM_REST(normals);
	COPY_FROM_REST(tangents);
	for (size_t i = 0; i < pliable->morph_count; i++) {
		if (bending->weights[i] != 0)
			apply_morph(mesh, &pliable->morphs[i], (float)bending->weights[i], begin,
				    end);
	}
	if (bending->palette)
		apply_skin(bending, begin, end);
	settle(mesh, begin, end);
}

static void bend_range(void *context, struct parallel_range range)
{
	const struct job *job = context;

	for (size_t i = 0; i < job->count && job->bendings[i].first < range.end; i++) {
		const struct bending *bending = &job->bendings[i];
		size_t begin = MAX(range.begin, bending->first) - bending->first;
		size_t end = MIN(range.end - bending->first, bending->mesh->vertex_count);

		if (begin < end)
			bend(bending, begin, end);
	}
}

static struct mesh *make_room(struct mesh *rest)
{
	struct mesh *mesh = mesh_derive(rest);

	mesh->finish = finish_ref(rest->finish);
	mesh->positions = alloc_array(rest->vertex_count, sizeof(*mesh->positions));
	if (rest->normals)
		mesh->normals = alloc_array(rest->vertex_count, sizeof(*mesh->normals));
	if (rest->tangents)
		mesh->tangents = alloc_array(rest->vertex_count, sizeof(*mesh->tangents));
	return mesh;
}

void rig_deform(const struct animation *animation, struct deformer *const *deformers, size_t count,
		struct mesh **meshes)
{
	struct job job = { alloc_array(count, sizeof(*job.bendings)), count };
	size_t total = 0;

	for (size_t i = 0; i < count; i++) {
		const struct deformer *deformer = deformers[i];

		meshes[i] = make_room(deformer->pliable.rest);
		job.bendings[i] = (struct bending){
			&deformer->pliable, node_weights(animation, deformer->node),
			deformer->skin.joint_count > 0 ? make_palette(animation, deformer) : NULL,
			meshes[i], total
		};
		total += meshes[i]->vertex_count;
	}
	parallel_for(total, BLOCK_SIZE, bend_range, &job);
	for (size_t i = 0; i < count; i++) {
		mesh_seal(meshes[i]);
		free(job.bendings[i].palette);
	}
	free(job.bendings);
}
