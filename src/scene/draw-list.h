/* What traversal leaves for the renderer: occurrences of meshes, grouped into instanced draws. */
#pragma once

#include "base/array.h"
#include "scene/look.h"

/* One path from a posted structure to a mesh. */
struct occurrence {
	struct mesh *mesh;
	const struct look *look; /* Equal looks have one address. Its front colour is `color`. */
	struct vec3f color;
	struct mat4 matrix;
	uint32_t batch, instance; /* Where grouping put it. */
};

/* An occurrence as the shaders read it. Matrices are by columns. */
struct instance {
	float matrix[4][4]; /* To world coordinates, less the batch's origin. */
	float for_normals[3][3];
	struct vec3f color;
};

struct batch {
	struct mesh *mesh;
	const struct look *look;
	bool mirrored;
	/* Kept in double precision, so that a model far from the world's origin does not shake. */
	struct vec3 origin;
	uint32_t first_instance, instance_count;
};

/* Zeroed, it is empty. */
struct draw_list {
	ARRAY(struct batch) batches;
	ARRAY(struct instance) instances;
	uint64_t grouping;		   /* Changes with the batches. No other list has it. */
	uint64_t revision;		   /* Rises by one with each change. */
	size_t changed_begin, changed_end; /* The instances that the last revision touched. */
};

void draw_list_finish(struct draw_list *list);
/* Replaces the whole list. */
void draw_list_group(struct draw_list *list, struct occurrence *occurrences, size_t count);
void draw_list_begin_revision(struct draw_list *list);
/* Updates one grouped occurrence in place. False if it no longer belongs in its batch. */
bool draw_list_rewrite(struct draw_list *list, const struct occurrence *occurrence);

struct mat4 instance_matrix(const struct instance *instance);
