#include <endian.h>
#include <errno.h>
#include <sys/mman.h>

#include "output/window.h"

/* Rows are read this many at a time, so that they are still in the cache when they are copied. */
#define STRIP_ROWS 32

typedef uint32_t four_pixels __attribute__((vector_size(16), aligned(4), may_alias));

struct dumb_buffer {
	uint32_t handle, stride, framebuffer;
	uint64_t size;
	uint8_t *pixels;
};

struct dumb_window {
	struct window base;
	int fd, width, height;
	GLuint renderbuffer;
	uint32_t *strip;
	struct dumb_buffer buffers[2];
	int back; /* The one that is not on the screen. */
};

/* From the bytes R, G, B, A to B, G, R, X. */
#if BYTE_ORDER == LITTLE_ENDIAN
#define SWAP_RED_AND_BLUE(p) (((p)&0xff) << 16 | ((p)&0xff00) | ((p) >> 16 & 0xff))
#else
#define SWAP_RED_AND_BLUE(p) (((p)&0xff00) << 16 | ((p)&0xff0000) | ((p) >> 16 & 0xff00))
#endif

static void copy_row(uint32_t *to, const uint32_t *from, int width)
{
	int x = 0;

	for (; x + 4 <= width; x += 4)
		*(four_pixels *)&to[x] = SWAP_RED_AND_BLUE(*(const four_pixels *)&from[x]);
	for (; x < width; x++)
		to[x] = SWAP_RED_AND_BLUE(from[x]);
}

static bool begin(struct window *base, struct error *error)
{
	(void)base, (void)error;
	return true;
}

static uint32_t queue(struct window *base, struct error *error)
{
	const struct dumb_window *window = (struct dumb_window *)base;
	const struct dumb_buffer *buffer = &window->buffers[window->back];

	(void)error;
	glBindFramebuffer(GL_FRAMEBUFFER, base->framebuffer);
	for (int bottom = 0; bottom < window->height; bottom += STRIP_ROWS) {
		int rows = MIN(STRIP_ROWS, window->height - bottom);

		glReadPixels(0, bottom, window->width, rows, GL_RGBA, GL_UNSIGNED_BYTE,
			     window->strip);
		for (int i = 0; i < rows; i++) {
			size_t row = (size_t)(window->height - 1 - bottom - i);

			copy_row((uint32_t *)(buffer->pixels + row * buffer->stride),
				 window->strip + (size_t)i * (size_t)window->width, window->width);
		}
	}
	return buffer->framebuffer;
}

static uint32_t queue_black(struct window *base, struct error *error)
{
	const struct dumb_window *window = (struct dumb_window *)base;
	const struct dumb_buffer *buffer = &window->buffers[window->back];

	(void)error;
	memset(buffer->pixels, 0, buffer->size);
	return buffer->framebuffer;
}

static void note_shown(struct window *base)
{
	((struct dumb_window *)base)->back ^= 1;
}

static void destroy(struct window *base)
{
	struct dumb_window *window = (struct dumb_window *)base;

	for (size_t i = 0; i < ARRAY_LENGTH(window->buffers); i++) {
		const struct dumb_buffer *buffer = &window->buffers[i];

		if (buffer->pixels)
			munmap(buffer->pixels, buffer->size);
		if (buffer->framebuffer)
			drmModeRmFB(window->fd, buffer->framebuffer);
		if (buffer->handle)
			drmModeDestroyDumbBuffer(window->fd, buffer->handle);
	}
	glDeleteFramebuffers(1, &base->framebuffer);
	glDeleteRenderbuffers(1, &window->renderbuffer);
	free(window->strip);
	free(window);
}

/* Sets errno on failure. */
static bool make_buffer(const struct dumb_window *window, struct dumb_buffer *buffer)
{
	uint32_t width = (uint32_t)window->width, height = (uint32_t)window->height;
	uint64_t offset = 0;

	if (drmModeCreateDumbBuffer(window->fd, width, height, 32, 0, &buffer->handle,
				    &buffer->stride, &buffer->size) != 0 ||
	    drmModeAddFB2WithModifiers(window->fd, width, height, WINDOW_FORMAT,
				       (uint32_t[4]){ buffer->handle },
				       (uint32_t[4]){ buffer->stride }, (uint32_t[4]){ 0 }, NULL,
				       &buffer->framebuffer, 0) != 0 ||
	    drmModeMapDumbBuffer(window->fd, buffer->handle, &offset) != 0)
		return false;

	void *pixels = mmap(NULL, buffer->size, PROT_READ | PROT_WRITE, MAP_SHARED, window->fd,
			    (off_t)offset);

	buffer->pixels = pixels == MAP_FAILED ? NULL : pixels;
	return buffer->pixels != NULL;
}

static bool make_framebuffer(struct dumb_window *window, struct error *error)
{
	glGenRenderbuffers(1, &window->renderbuffer);
	glBindRenderbuffer(GL_RENDERBUFFER, window->renderbuffer);
	glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, window->width, window->height);
	glGenFramebuffers(1, &window->base.framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, window->base.framebuffer);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
				  window->renderbuffer);
	if (glGetError() == GL_NO_ERROR &&
	    glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
		return true;
	return FAIL(error, "the graphics driver cannot make a %dx%d window", window->width,
		    window->height);
}

struct window *window_create_dumb(const struct card *card, const drmModeModeInfo *mode,
				  struct error *error)
{
	static const struct window_calls calls = { begin, queue, queue_black, note_shown, destroy };
	struct dumb_window *window = alloc_zeroed(1, sizeof(*window));

	window->base.calls = &calls;
	window->fd = card->fd;
	window->width = mode->hdisplay;
	window->height = mode->vdisplay;
	window->strip = alloc_zeroed((size_t)window->width * STRIP_ROWS, sizeof(*window->strip));
	if (!make_buffer(window, &window->buffers[0]) || !make_buffer(window, &window->buffers[1]))
		error_set(error, "cannot make buffers for the display: %s", strerror(errno));
	else if (make_framebuffer(window, error))
		return &window->base;
	destroy(&window->base);
	return NULL;
}
