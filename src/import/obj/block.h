/* Parses a block of an OBJ file without knowing those before it, so several run at once. */
#pragma once

#include "import/primitives.h"
#include "import/text.h"
#include "import/texturing.h"

/* An index that counted back is held as this plus its distance from the block's first vertex. */
#define OBJ_RELATIVE 0x40000000U

enum obj_statement {
	OBJ_POINTS = MESH_POINTS,
	OBJ_LINES = MESH_LINES,
	OBJ_FACES = MESH_TRIANGLES,
	OBJ_OBJECT,
	OBJ_GROUP,
	OBJ_MATERIAL,
	OBJ_SMOOTHING,
	OBJ_LIBRARY,
};

/* A statement that names something, or consecutive primitives of one kind. */
struct obj_run {
	enum obj_statement statement;
	struct word name;
	size_t first, count;
	bool mapped; /* Only such faces have references to UVs. */
	size_t first_mapped;
};

/* How far some indices reach, and where in the file the farthest is. */
struct obj_reach {
	int64_t distance;
	uint64_t offset;
};

struct obj_references {
	struct primitives primitives[MESH_TRIANGLES + 1]; /* By kind. */
	ARRAY(uint32_t) line;				  /* Those of the current statement. */
	struct obj_reach highest;			  /* Counting from 1. */
	struct obj_reach before_block;
	bool any_relative;
};

struct obj_block {
	ARRAY(struct vec3) positions;
	ARRAY(struct rgba8) colors; /* Ends with the last vertex that has one. */
	ARRAY(struct vec3f) normals;
	ARRAY(struct uv) uvs;
	struct obj_references to_positions, to_normals, to_uvs;
	ARRAY(struct obj_run) runs;
};

/* Replaces the contents of a block that is zeroed or was parsed before. Names point into `text`. */
bool obj_block_parse(struct obj_block *block, struct text *text);
void obj_block_finish(struct obj_block *block);
