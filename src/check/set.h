/* What a specimen's recipe works with: a lit, empty stage 5 units wide, seen in perspective. */
#pragma once

#include "check/props.h"
#include "css/store.h"
#include "scene/tables.h"

struct set {
	struct store *store;
	struct structure *root;
	struct tables tables;
	int samples;
	struct material material; /* The one that surfaces and strokes start with. */
};

struct recipe {
	const char *name;
	void (*build)(struct set *set, int32_t variation);
	int32_t variation;
};

/* Each list ends with a NULL name. */
extern const struct recipe surface_recipes[], stroke_recipes[], material_recipes[];

/* For example: PUT(set, COLOR, .color = color_rgb(1, 0, 0)). */
#define PUT(set, name, ...) \
	structure_append((set)->root, &(struct element){ ELEMENT_##name, __VA_ARGS__ })

/* Places what follows: scaled, tipped so many degrees about a slanting axis, then moved. */
void set_place(struct set *set, double x, double y, double size, double tip_degrees);
/* Seals the mesh, and takes over the caller's reference. */
void set_show(struct set *set, struct mesh *mesh);
/* A coarse ball and a ring side by side, on which the shading methods differ plainly. */
void set_show_pair(struct set *set);
/* Takes the place of both of the usual lights that are not ambient. */
void set_light_with(struct set *set, struct light first, struct light second);
