/* The images that a PLY file's faces wear, and where in them each corner lies. */
#pragma once

#include "import/ply/header.h"
#include "import/primitives.h"
#include "import/texturing.h"
#include "import/vertices.h"

struct ply_skin {
	bool worn; /* Whether there are faces, places and an image. If not, leave the rest alone. */
	struct texturing texturing;
	ARRAY(struct bitmap *) images; /* One for each that the header names, or NULL. */
	ARRAY(struct uv) vertex_uvs;

	ARRAY(struct uv) corner_uvs;
	struct primitives numbers; /* Of those, for the corners of the faces. */
	ARRAY(uint32_t) polygon;
	ARRAY(uint32_t) image_numbers; /* For each triangle. One past the last means none. */
};

/* The skin is zeroed. */
void ply_skin_init(struct ply_skin *skin, struct import *import, const struct ply_header *header);
void ply_skin_finish(struct ply_skin *skin);

/* For the face that brought the triangles to `total`. `uvs` has `count` pairs: 0, or all. */
void ply_skin_add_face(struct ply_skin *skin, size_t total, const double *uvs, size_t count,
		       double image_number);
/* Shows a mesh for each image. */
void ply_skin_show(struct ply_skin *skin, struct vertices *vertices,
		   const struct primitives *faces);
