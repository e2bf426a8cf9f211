/* What a modeller makes: meshes, or a model from a file. */
#pragma once

#include "script/object.h"

struct model_part {
	char *name;
	int64_t structure;
	int64_t handle;	   /* A structure put above it once it is edited, or 0. */
	struct vec3 pivot; /* Its own origin, in its parent's coordinates. */
	size_t namesake;   /* The next part with this name, or SIZE_MAX. */
};

/* It is counted under the world's lock. Only publishing changes it. */
struct geometry {
	size_t references;
	uint64_t key; /* Of its recipe. */
	struct mesh *meshes[MESH_TRIANGLES];
	struct box bounds;
	uint64_t triangles;

	struct model model; /* Its root is 0 if there is none, and its store NULL once placed. */
	ARRAY(int64_t) structures; /* Those that go when it does. */
	ARRAY(struct model_part) parts;
	struct map parts_by_name;
};

/* All that is needed to make one, on any thread. */
struct recipe {
	bool (*make)(const struct recipe *recipe, struct geometry *geometry, struct error *error);
	size_t weight; /* About how many triangles there will be. */
	double numbers[24];
	struct value values[6];
	struct import_options import;
};

/* A recipe that is too heavy to follow while others wait, and what came of it. */
struct order {
	struct recipe recipe;
	uint64_t key;
	struct geometry *geometry; /* NULL after a failure. */
	struct error error;
};

struct geometry *geometry_create(void);
/* These accept NULL. */
struct geometry *geometry_ref(struct geometry *geometry);
void geometry_unref(struct geometry *geometry);

/* Takes an unsealed mesh, and gives it any normals that it lacks. */
void geometry_add_mesh(struct geometry *geometry, struct mesh *mesh);
/* Measures the model, which is in `store`, and lists its named parts. */
bool geometry_survey(struct geometry *geometry, const struct store *store, struct error *error);
/* The first with that name, or SIZE_MAX. */
size_t geometry_find_part(const struct geometry *geometry, struct span name);

/*
 * For a modeller's `settle`. On the socket, a heavy recipe makes it fail and leaves an order with
 * the request, which is tried again once that is filled.
 */
bool geometry_provide(struct call *call, const struct recipe *recipe);
/* Needs no lock. */
void order_fill(struct order *order);
void order_finish(struct order *order);

/* For publishing. Moves a model to the world's store, unless it is there. */
void geometry_place(struct world *world, struct geometry *geometry);
void geometry_unplace(struct world *world, struct geometry *geometry);
