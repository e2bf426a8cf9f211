/* The OpenGL ES context that draws for the displays, on the GPU that belongs to a card. */
#pragma once

#include <GLES3/gl3.h>
#include <gbm.h>

#include "output/card.h"
#include "output/egl.h"

#define WINDOW_FORMAT GBM_FORMAT_XRGB8888

struct gpu {
	const struct card *card;
	struct gbm_device *gbm;
	struct egl egl;
	const char *name; /* GL_RENDERER. */
	bool is_software, is_lost;
};

/* Leaves the context current, with no window. The card must outlast it. */
struct gpu *gpu_create(const struct card *card, struct error *error);
/* Accepts NULL. */
void gpu_destroy(struct gpu *gpu);

/* Whether a reset has taken the context, and with it every object. */
bool gpu_is_lost(struct gpu *gpu);
/* Words the failure of the EGL call just made, notes a lost context, and returns false. */
bool gpu_fail(struct gpu *gpu, const char *step, struct error *error);
