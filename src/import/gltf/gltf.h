/* What the parts of the glTF reader share. Objects are read on first use, and once only. */
#pragma once

#include "animation/rig.h"
#include "base/intern.h"
#include "base/library.h"
#include "geom/selection.h"
#include "import/gltf/json.h"
#include "import/reader.h"
#include "import/scalar.h"
#include "import/vertices.h"
#include "scene/network.h"

/* Name, and the member of the document that holds the list. */
#define FOR_EACH_GLTF_LIST(X)       \
	X(ACCESSORS, "accessors")   \
	X(ANIMATIONS, "animations") \
	X(BUFFERS, "buffers")       \
	X(CAMERAS, "cameras")       \
	X(IMAGES, "images")         \
	X(LIGHTS, "lights")         \
	X(MATERIALS, "materials")   \
	X(MESHES, "meshes")         \
	X(NODES, "nodes")           \
	X(SAMPLERS, "samplers")     \
	X(SCENES, "scenes")         \
	X(SKINS, "skins")           \
	X(TEXTURES, "textures")     \
	X(VIEWS, "bufferViews")

enum gltf_list {
#define X(name, member) GLTF_##name,
	FOR_EACH_GLTF_LIST(X)
#undef X
	GLTF_LIST_COUNT,
};

/* A buffer, or a view of one. A large GLB's data stays in the file until it is wanted. */
struct gltf_bytes {
	const uint8_t *start; /* NULL while it is only at `file_offset`. */
	uint64_t file_offset;
	size_t size, stride;
	struct gltf_draco *draco; /* What the view decodes to. */
};

struct gltf_accessor {
	struct scalars scalars; /* Its bytes are NULL until the view has been fetched. */
	struct gltf_bytes *view;
	size_t offset, count, width;
	double unit;	     /* What each number is divided by. */
	const float *floats; /* A copy that the animation owns, or NULL. */
};

struct gltf_material {
	double color[4]; /* Linear. */
	bool unlit;
	struct finish *finish;		  /* Shared by materials that differ only in colour. */
	uint32_t texcoords[UV_SET_COUNT]; /* The N of TEXCOORD_N, for each set that is used. */
	uint32_t texcoord_count;
};

/* An item of one of the lists, and what was made of it. */
struct gltf_item {
	const cJSON *json;
	enum {
		GLTF_UNREAD,
		GLTF_READING,
		GLTF_READ
	} state;
	union {
		struct gltf_bytes bytes;
		struct gltf_accessor accessor;
		struct gltf_material material;
		struct bitmap *bitmap; /* A reference. NULL if the image could not be had. */
		struct skin skin;
		struct {
			struct structure *structure; /* Shared by the nodes that do not bend it. */
			size_t morph_count;
		} mesh;
		struct {
			struct structure *structure;
			struct gltf_item *parent;
			bool is_rigged;
			size_t rig_index;
		} node;
	};
};

/* An unsealed mesh with no finish, shared by the primitives that read the same data. */
struct gltf_geometry {
	struct pliable pliable; /* Its mesh is NULL if there is too little to draw. */
	struct origin origin;
};

static inline bool gltf_geometry_bends(const struct gltf_geometry *geometry)
{
	return geometry->pliable.influences || geometry->pliable.morphs;
}

/* A primitive at its place. It is shown once the whole file has been read. */
struct gltf_piece {
	struct structure *part;
	const struct gltf_geometry *geometry;
	const struct gltf_material *material; /* Optional. */
	size_t node;			      /* The rig's node that bends it, or NO_NODE. */
	struct skin skin;
};

struct gltf {
	struct import *import;
	struct json json;
	ARRAY(struct gltf_item) lists[GLTF_LIST_COUNT];
	uint64_t chunk_offset, chunk_size; /* Of a GLB's binary data. */

	ARRAY(void *) allocations; /* Freed at the end. */
	uint64_t bytes_read, draco_bytes_read, bytes_made;
	size_t meshes_read, instance_count, faults_forgiven;
	bool is_doomed; /* The failure is one that cannot be forgiven. */
	struct intern_pool geometries, finishes, draco_accessors;
	ARRAY(struct gltf_geometry *)
	bases; /* Those with a mesh, to which each holds a reference. */
	ARRAY(struct gltf_piece) pieces;
	struct map images_by_uri;
	struct selection selection;
};

#define GLTF_TOO_DEEP "nodes are nested more than %d deep, which is the limit", NETWORK_MAX_DEPTH
#define GLTF_FAIL(gltf, value, ...) JSON_FAIL(&(gltf)->json, value, __VA_ARGS__)

/* gltf.c */

/* The item that an index names. NULL if `index` is, or on failure, now or earlier. */
struct gltf_item *gltf_item(struct gltf *gltf, enum gltf_list list, const cJSON *index);
/* The same for a member that must be there. */
struct gltf_item *gltf_required_item(struct gltf *gltf, enum gltf_list list, const cJSON *object,
				     const char *key);
/* NULL if the object does not have it. */
const cJSON *gltf_extension(struct gltf *gltf, const cJSON *object, const char *name);
/* A copy of the object's name, or else an empty string. */
char *gltf_name(struct gltf *gltf, const cJSON *object);
/* Turns the failure, if any, into a warning that `what` is left out. False if it stands. */
bool gltf_forgive(struct gltf *gltf, const char *what);
/* Loads a library, or fails at `blamed`. */
bool gltf_need(struct gltf *gltf, struct library *library, const cJSON *blamed);

/* data.c */

/* How much more memory may be filled. */
uint64_t gltf_allowance(const struct gltf *gltf);
/* Accounts for memory that is about to be filled. A small file may not ask for a vast amount. */
bool gltf_spend(struct gltf *gltf, const cJSON *blamed, uint64_t size);
/* Zeroed memory, accounted for, that lasts as long as the reader. NULL on failure. */
void *gltf_scratch(struct gltf *gltf, const cJSON *blamed, size_t count, size_t size);

/* The part of a buffer that the object's "buffer", "byteOffset" and "byteLength" name. */
bool gltf_slice(struct gltf *gltf, const cJSON *object, struct gltf_bytes *bytes);
/* That of the object's "bufferView". NULL on failure. */
struct gltf_bytes *gltf_view(struct gltf *gltf, const cJSON *object);
/* Brings the bytes into memory. */
bool gltf_fetch(struct gltf *gltf, struct gltf_bytes *bytes);
bool gltf_copy(struct gltf *gltf, const struct gltf_bytes *bytes, size_t offset, size_t size,
	       void *to);

/* accessor.c */

/* NULL as for gltf_item(). Each of its elements has from `least` to `most` numbers. */
struct gltf_accessor *gltf_accessor(struct gltf *gltf, const cJSON *index, size_t least,
				    size_t most);

/* Which elements are read: those of the selection, or with none, the first `count`. */
struct gltf_picks {
	const struct selection *selection;
	size_t count;
};

/* Writes the first `width` numbers of each picked element. */
bool gltf_read_floats(struct gltf *gltf, struct gltf_accessor *accessor, struct gltf_picks picks,
		      size_t width, void *floats);
/* The same into new memory, with 0 for what is not finite. NULL if `accessor` is, or on failure. */
void *gltf_finite_floats(struct gltf *gltf, struct gltf_accessor *accessor, struct gltf_picks picks,
			 size_t width);
/* The accessor holds single integers. A negative one gives more than any index. */
bool gltf_read_integers(struct gltf *gltf, struct gltf_accessor *accessor, uint32_t *integers);

/* meshopt.c */

/* Gives a view the bytes that its meshopt extension decodes to. */
bool gltf_decode_meshopt(struct gltf *gltf, const cJSON *extension, struct gltf_bytes *view);

/* draco.c */

/* Decodes the Draco data of every primitive, side by side. */
bool gltf_decode_draco(struct gltf *gltf);
void gltf_finish_draco(struct gltf *gltf);
/* These are like gltf_accessor(), but take a primitive's data from Draco if it is there. */
struct gltf_accessor *gltf_attribute(struct gltf *gltf, const cJSON *primitive, const char *name,
				     size_t least, size_t most);
struct gltf_accessor *gltf_indices(struct gltf *gltf, const cJSON *primitive);

/* material.c */

/* NULL as for gltf_item(). */
const struct gltf_material *gltf_material(struct gltf *gltf, const cJSON *index);
void gltf_finish_materials(struct gltf *gltf);

/* geometry.c */

/* NULL on failure, or if there is nothing to draw. */
const struct gltf_geometry *gltf_geometry(struct gltf *gltf, const cJSON *primitive,
					  const struct gltf_material *material, bool is_skinned);

/* mesh.c */

/* The structure that shows a node's mesh. NULL if it has none, or on failure. */
struct structure *gltf_node_mesh(struct gltf *gltf, struct gltf_item *node);
/* That of a mesh by itself. */
struct structure *gltf_mesh(struct gltf *gltf, struct gltf_item *mesh);
size_t gltf_morph_count(struct gltf *gltf, struct gltf_item *mesh);
void gltf_show_pieces(struct gltf *gltf);

/* scene.c */

bool gltf_read_scene(struct gltf *gltf);
/* Also gives the numbers that make it, or those of no change if the node has a "matrix". */
struct mat4 gltf_node_matrix(struct gltf *gltf, const cJSON *node, double values[NODE_WEIGHTS]);

/* studio.c */

/* Adds the node's camera and light, if it has them, to the model. */
bool gltf_read_studio(struct gltf *gltf, struct gltf_item *node);
void gltf_sort_cameras(struct gltf *gltf);

/* animation.c */

/* The model's, made on first use. */
struct animation *gltf_rig(struct gltf *gltf);
/* Gives the rig memory to own, and returns it. Accepts NULL. */
void *gltf_rig_keep(struct gltf *gltf, void *memory);
/* Adds the node, and those above it, to the rig. NO_NODE on failure. */
size_t gltf_rig_node(struct gltf *gltf, struct gltf_item *node);
/* NULL as for gltf_item(). */
const struct skin *gltf_skin(struct gltf *gltf, const cJSON *index);
/* Once the scene is read. */
bool gltf_read_animations(struct gltf *gltf);
