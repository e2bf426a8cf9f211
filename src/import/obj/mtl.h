/* The materials of an OBJ file, and the MTL libraries that define them. Zeroed, there are none. */
#pragma once

#include "import/obj/names.h"
#include "import/texturing.h"

enum mtl_color {
	MTL_DIFFUSE,
	MTL_SPECULAR,
	MTL_EMISSIVE,
	MTL_COLOR_COUNT,
};

enum mtl_number {
	MTL_DISSOLVE,
	MTL_TRANSPARENCY,
	MTL_EXPONENT,
	MTL_ILLUMINATION,
	MTL_ROUGHNESS,
	MTL_METALLIC,
	MTL_NUMBER_COUNT,
};

enum mtl_map_role {
	MTL_DIFFUSE_MAP,
	MTL_DISSOLVE_MAP,
	MTL_EMISSIVE_MAP,
	MTL_NORMAL_MAP,
	MTL_MAP_COUNT,
};

struct mtl_map {
	char *name; /* NULL if there is no map. */
	struct uv offset, scale;
	bool clamps;
};

/* What the library says, as it says it. */
struct mtl_material {
	const struct source *library;	     /* It is closed, and serves to find images from. */
	struct rgba colors[MTL_COLOR_COUNT]; /* Alpha is 1 in those that are given. */
	struct mtl_optional {
		float value;
		bool given;
	} numbers[MTL_NUMBER_COUNT];
	struct mtl_map maps[MTL_MAP_COUNT];
};

struct materials {
	struct names names;
	struct map defined;   /* By the number of the name. */
	struct map libraries; /* Their sources, by identity. */
	bool warned;
};

void materials_finish(struct materials *materials);
/* Reads the libraries on an "mtllib" line. One that cannot be opened is only a warning. */
bool materials_load(struct materials *materials, struct import *import, const char *line);

/*
 * What a material does to a mesh, which can wear images only if it is `mapped`. The caller owns
 * the finish. False if the mesh is left as it is.
 */
bool mtl_make_coat(const struct mtl_material *material, struct texturing *texturing, bool mapped,
		   struct coat *coat);
