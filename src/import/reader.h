/*
 * What the reader of a format is given. It makes meshes from `source`, adopts and shows them, and
 * returns true; or it sets `error`. text.h, rows.h and figure.h do most of that for a simple one.
 */
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "geom/seams.h"
#include "import/formats.h"
#include "import/images.h"
#include "import/import.h"
#include "import/source.h"

struct import {
	const struct import_options *options;
	struct source source;
	struct store *store;
	struct structure *root;
	struct error *error;
	bool trusts_winding; /* Set it if the format defines the front, whatever the normals say. */
	bool is_converted;   /* The source is not the user's file, but what Assimp made of it. */
	uint64_t data_size;  /* Set it if other files hold the geometry: all their bytes. */
	struct legend legend;
	struct model extras;  /* All of the model but its store, root and legend. */
	struct images images; /* Decoded once the file is read. */

	/* Private to import.c. */
	ARRAY(struct mesh *) meshes;
	ARRAY(struct showing) showings;
	struct map shapings; /* By the serial of the mesh. */
	bool any_highlight;
	double fraction;
};

/* Reports how much has been read, from 0 to 1. False, with the error set, means give up. */
bool import_progress(struct import *import, double fraction);

/* A new structure that `parent` executes. Either that or `name` may be NULL. */
struct structure *import_add_part(struct import *import, struct structure *parent,
				  const char *name);
/* These add an element to the end of a part. */
void import_execute(struct structure *parent, const struct structure *part);
void import_transform(struct structure *part, struct mat4 matrix);
/* Makes everything in `part` relative to `origin`. */
void import_set_origin(struct structure *part, struct vec3 origin);

/*
 * Takes an unsealed mesh, with polygons cut as fans, and returns it. Once the file is read, concave
 * polygons are recut, normals are completed and the mesh is sealed. A derived mesh follows its
 * basis.
 */
struct mesh *import_adopt(struct import *import, struct mesh *mesh);
/* The same for a mesh that has been cut. It takes the seams. */
struct mesh *import_adopt_cut(struct import *import, struct mesh *mesh, struct seams seams);
/* Says that an adopted mesh has no sharp edges but where its vertices are apart. */
void import_smooth(struct import *import, const struct mesh *mesh);

/* For the classic shading modes. */
struct highlight {
	struct rgba color; /* Alpha 0 means that the file says nothing. */
	float strength, power;
};

/* What a material does to a mesh. */
struct coat {
	struct rgba color;
	bool unlit;
	struct finish *finish; /* Optional. The mesh takes a reference, unless it has a finish. */
	struct highlight highlight;
};

/* Shows an adopted mesh in `part`. `coat` may be NULL, and affects nothing but this mesh. */
void import_show(struct import *import, struct structure *part, struct mesh *mesh,
		 const struct coat *coat);
