/* The driver's copies of bitmaps and of the environment. Each is made when it is first drawn. */
#pragma once

#include "render/passes.h"
#include "scene/environment.h"

/* Zeroed, it has none yet. */
struct album {
	struct map copies;    /* By the bitmap's serial and the way that it is read. */
	struct map pyramids;  /* The same way, for copies that are yet to be made. */
	struct map samplers;  /* By their settings. */
	uint64_t environment; /* The serial of the one in `levels` and `diffuse`. */
	GLuint levels, diffuse;
};

void album_finish(struct album *album);
/* Frees the copies that none of the passes reads. */
void album_sweep(struct album *album, const struct passes *passes);
/* Adds what the coating's copies will be made from. It needs no GL. */
void album_make_pyramids(struct map *pyramids, const struct coating *coating);
/* Leaves that map empty. */
void album_take_pyramids(struct album *album, struct map *pyramids);
void album_bind_coating(struct album *album, const struct coating *coating);
void album_bind_environment(struct album *album, const struct environment *environment);
