/* The driver's copies of bitmaps and of the environment. Each is made when it is first drawn. */
#pragma once

#include "render/passes.h"
#include "scene/environment.h"

/* Zeroed, it has none yet. */
struct textures {
	struct map copies;    /* By the bitmap's serial and the way that it is read. */
	struct map samplers;  /* By their settings. */
	uint64_t environment; /* The serial of the one in `levels` and `diffuse`. */
	GLuint levels, diffuse;
};

void textures_finish(struct textures *textures);
/* Frees the copies that none of the passes reads. */
void textures_sweep(struct textures *textures, const struct passes *passes);
void textures_bind_coating(struct textures *textures, const struct coating *coating);
void textures_bind_environment(struct textures *textures, const struct environment *environment);
