/* A glTF mesh is one structure, or if it bends, one for each node that shows it. */
#include "base/srgb.h"
#include "import/gltf/gltf.h"

/* What a piece comes to, besides its vertices. */
#define PIECE_COST 512
#define POSED_VERTEX_COST (2 * sizeof(struct vec3f) + sizeof(struct tangent))

/* A geometry in a finish. */
struct variant {
	struct variant_key {
		const struct gltf_geometry *geometry;
		struct finish *finish;
	} key;
	struct mesh *mesh;
};

size_t gltf_morph_count(struct gltf *gltf, struct gltf_item *mesh)
{
	if (mesh->state == GLTF_READ)
		return mesh->mesh.morph_count;
	for (const cJSON *primitive = json_first(json_array(&gltf->json, mesh->json, "primitives"));
	     primitive; primitive = primitive->next) {
		int count = cJSON_GetArraySize(json_array(&gltf->json, primitive, "targets"));

		mesh->mesh.morph_count = MAX(mesh->mesh.morph_count, (size_t)count);
	}
	mesh->state = GLTF_READ;
	return mesh->mesh.morph_count;
}

static bool check_bending(struct gltf *gltf, const cJSON *primitive, const struct gltf_piece *piece)
{
	const struct pliable *pliable = &piece->geometry->pliable;

	if (pliable->joints_used > piece->skin.joint_count)
		return GLTF_FAIL(gltf, primitive, "joint %zu is out of range: the skin has %zu",
				 pliable->joints_used - 1, piece->skin.joint_count);
	return gltf_spend(gltf, primitive,
			  pliable->rest->vertex_count * (POSED_VERTEX_COST + pliable->morph_count) +
				  piece->skin.joint_count * sizeof(struct mat4));
}

static bool add_primitive(struct gltf *gltf, const cJSON *primitive, struct gltf_piece piece)
{
	if (!gltf_spend(gltf, primitive, PIECE_COST))
		return false;
	piece.material = gltf_material(gltf, json_member(primitive, "material"));
	piece.geometry = gltf_geometry(gltf, primitive, piece.material, piece.skin.joint_count > 0);
	if (!piece.geometry)
		return !gltf->json.failed;
	if (!piece.geometry->pliable.influences)
		piece.skin = (struct skin){ 0 };
	if (!gltf_geometry_bends(piece.geometry))
		piece.node = NO_NODE;
	if (piece.node != NO_NODE && !check_bending(gltf, primitive, &piece))
		return false;
	if (vec3_length(piece.geometry->origin.at) > 0) {
		piece.part = import_add_part(gltf->import, piece.part, NULL);
		import_set_origin(piece.part, piece.geometry->origin.at);
	}
	ARRAY_PUSH(&gltf->pieces, piece);
	return true;
}

/* `piece` has what the primitives share, but for their structure, which is returned. */
static struct structure *add_primitives(struct gltf *gltf, const struct gltf_item *mesh,
					struct gltf_piece piece)
{
	const cJSON *primitive = json_first(json_array(&gltf->json, mesh->json, "primitives"));
	const char *name = json_string(&gltf->json, mesh->json, "name");

	if (name && !gltf_spend(gltf, mesh->json, strlen(name)))
		return NULL;
	piece.part = import_add_part(gltf->import, NULL, name);
	structure_make_minor(piece.part);
	while (primitive && add_primitive(gltf, primitive, piece))
		primitive = primitive->next;

	double fraction = (double)++gltf->meshes_read / (double)gltf->lists[GLTF_MESHES].count;

	if (!gltf->json.failed && !import_progress(gltf->import, MIN(fraction, 1)))
		gltf->json.failed = true;
	return gltf->json.failed ? NULL : piece.part;
}

struct structure *gltf_mesh(struct gltf *gltf, struct gltf_item *mesh)
{
	if (!mesh->mesh.structure)
		mesh->mesh.structure =
			add_primitives(gltf, mesh, (struct gltf_piece){ .node = NO_NODE });
	return mesh->mesh.structure;
}

struct structure *gltf_node_mesh(struct gltf *gltf, struct gltf_item *node)
{
	struct gltf_item *mesh = gltf_item(gltf, GLTF_MESHES, json_member(node->json, "mesh"));

	if (!mesh)
		return NULL;

	const struct skin *skin = gltf_skin(gltf, json_member(node->json, "skin"));

	if (!skin && gltf_morph_count(gltf, mesh) == 0)
		return gltf_mesh(gltf, mesh);

	struct gltf_piece piece = { .node = gltf_rig_node(gltf, node) };

	if (skin)
		piece.skin = *skin;
	return gltf->json.failed ? NULL : add_primitives(gltf, mesh, piece);
}

static void adopt_bases(struct gltf *gltf)
{
	ARRAY_FOR_EACH (basis, &gltf->bases) {
		/* Joints and morphs go by vertex, so those may be neither split nor reordered. */
		if (gltf_geometry_bends(*basis))
			mesh_seal((*basis)->pliable.rest);
		else
			import_adopt(gltf->import, mesh_ref((*basis)->pliable.rest));
	}
}

static struct mesh *find_variant(struct gltf *gltf, struct intern_pool *variants,
				 const struct gltf_piece *piece)
{
	struct variant *variant =
		intern(variants,
		       &(struct variant_key){ piece->geometry,
					      piece->material ? piece->material->finish : NULL });

	if (!variant->mesh)
		variant->mesh =
			import_adopt(gltf->import, mesh_derive(piece->geometry->pliable.rest));
	return variant->mesh;
}

static struct coat coat_of(const struct gltf *gltf, const struct gltf_material *material)
{
	float rgb[3];

	for (size_t i = 0; i < 3; i++)
		rgb[i] = (float)(gltf->import->options->is_classic
					 ? material->color[i]
					 : srgb_encode(material->color[i]));
	return (struct coat){ { rgb[0], rgb[1], rgb[2], (float)material->color[3] },
			      material->unlit,
			      .finish = material->finish };
}

static void add_deformer(struct gltf *gltf, const struct gltf_piece *piece, struct mesh *mesh)
{
	struct deformer deformer = { piece->geometry->pliable, piece->node, piece->skin,
				     structure_id(piece->part), mesh_ref(mesh) };

	deformer.pliable.rest = mesh_ref(mesh);
	ARRAY_PUSH(&gltf_rig(gltf)->deformers, deformer);
}

void gltf_show_pieces(struct gltf *gltf)
{
	struct intern_pool variants = { .key_size = sizeof(struct variant_key),
					.item_size = sizeof(struct variant) };

	adopt_bases(gltf);
	ARRAY_FOR_EACH (piece, &gltf->pieces) {
		struct mesh *mesh = find_variant(gltf, &variants, piece);
		struct coat coat =
			piece->material ? coat_of(gltf, piece->material) : (struct coat){ 0 };

		import_show(gltf->import, piece->part, mesh, piece->material ? &coat : NULL);
		if (piece->node != NO_NODE)
			add_deformer(gltf, piece, mesh);
	}
	intern_pool_clear(&variants);
}
