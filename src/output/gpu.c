#include "output/gpu.h"

#include "output/driver.h"

static bool start(struct gpu *gpu, struct error *error)
{
	driver_make_room();
	/* Where the display and the GPU are separate devices, Mesa pairs them. */
	gpu->gbm = gbm_create_device(gpu->card->fd);
	if (!gpu->gbm) {
		error_set(error, "GBM has no driver for this card");
		error_set_remedy(error, EGL_DRIVER_REMEDY);
		return false;
	}
	return egl_init(&gpu->egl, EGL_PLATFORM_GBM_KHR, gpu->gbm, WINDOW_FORMAT, error) &&
	       egl_make_current(&gpu->egl, EGL_NO_SURFACE, error);
}

struct gpu *gpu_create(const struct card *card, struct error *error)
{
	struct gpu *gpu = alloc_zeroed(1, sizeof(*gpu));

	gpu->card = card;
	if (!start(gpu, error)) {
		error_prefix(error, "%s: ", card->path);
		gpu_destroy(gpu);
		return NULL;
	}

	struct driver driver = driver_identify();

	gpu->name = driver.renderer;
	gpu->is_software = driver.is_software;
	return gpu;
}

void gpu_destroy(struct gpu *gpu)
{
	if (!gpu)
		return;
	egl_finish(&gpu->egl);
	if (gpu->egl.display)
		eglTerminate(gpu->egl.display);
	if (gpu->gbm)
		gbm_device_destroy(gpu->gbm);
	free(gpu);
}

/* The driver says so only until the reset is over. */
bool gpu_is_lost(struct gpu *gpu)
{
	gpu->is_lost = gpu->is_lost || driver_was_reset();
	return gpu->is_lost;
}

bool gpu_fail(struct gpu *gpu, const char *step, struct error *error)
{
	EGLint code = eglGetError();

	gpu->is_lost |= code == EGL_CONTEXT_LOST;
	return FAIL(error, "cannot %s (EGL error 0x%x)", step, (unsigned)code);
}
