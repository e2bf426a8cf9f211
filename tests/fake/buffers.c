/* A card's memory: buffers, dumb ones among them, and the framebuffers made of them. */
#include <drm_fourcc.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "base/alloc.h"
#include "fake/parts.h"

#define MAX_BUFFERS 64
#define FIRST_FRAMEBUFFER 1000
/* Rows are padded, as on real cards. */
#define PADDING 3

static struct fake_buffer buffers[MAX_BUFFERS];
static struct fake_buffer *framebuffers[MAX_BUFFERS];

struct fake_buffer *buffer_create(uint32_t width, uint32_t height, uint64_t modifier)
{
	uint32_t index = 0;

	while (buffers[index].pixels)
		index++;
	if (index + 1 == MAX_BUFFERS)
		abort();
	buffers[index] = (struct fake_buffer){
		alloc_zeroed((size_t)(width + PADDING) * height, sizeof(uint32_t)),
		index + 1,
		width,
		height,
		(width + PADDING) * 4,
		modifier,
	};
	fake_tally.held++;
	return &buffers[index];
}

struct fake_buffer *buffer_find(uint32_t handle)
{
	return &buffers[handle - 1];
}

void buffer_destroy(struct fake_buffer *buffer)
{
	fake_require(!framebuffers[buffer->handle - 1], "a framebuffer goes before its buffer");
	free(buffer->pixels);
	buffer->pixels = NULL;
	fake_tally.held--;
}

struct fake_buffer *framebuffer_find(uint32_t id)
{
	return id - FIRST_FRAMEBUFFER < MAX_BUFFERS ? framebuffers[id - FIRST_FRAMEBUFFER] : NULL;
}

int drmModeAddFB2WithModifiers(int fd, uint32_t width, uint32_t height, uint32_t pixel_format,
			       const uint32_t bo_handles[4], const uint32_t pitches[4],
			       UNUSED const uint32_t offsets[4], const uint64_t modifier[4],
			       uint32_t *buf_id, uint32_t flags)
{
	const struct fake_file *file = file_find(fd);
	struct fake_buffer *buffer = buffer_find(bo_handles[0]);
	bool is_explicit = flags & DRM_MODE_FB_MODIFIERS;

	if (file->is_dead)
		return refuse(ENODEV);
	if (is_explicit && (modifier[0] == DRM_FORMAT_MOD_INVALID ||
			    fake_cards[file->card].modifiers == MODIFIERS_REFUSED_BY_ADDFB))
		return refuse(EINVAL);
	fake_require(width == buffer->width && height == buffer->height &&
			     pitches[0] == buffer->stride && pixel_format == DRM_FORMAT_XRGB8888 &&
			     buffer->modifier ==
				     (is_explicit ? modifier[0] : DRM_FORMAT_MOD_INVALID),
		     "a framebuffer has its buffer's layout");
	framebuffers[buffer->handle - 1] = buffer;
	*buf_id = FIRST_FRAMEBUFFER + buffer->handle - 1;
	fake_tally.held++;
	return 0;
}

int drmModeRmFB(int fd, uint32_t bufferId)
{
	fake_require(file_find(fd), "a card outlasts its buffers");
	kms_forget_framebuffer(bufferId);
	framebuffers[bufferId - FIRST_FRAMEBUFFER] = NULL;
	fake_tally.held--;
	return 0;
}

int drmModeCreateDumbBuffer(int fd, uint32_t width, uint32_t height, UNUSED uint32_t bpp,
			    UNUSED uint32_t flags, uint32_t *handle, uint32_t *pitch,
			    uint64_t *size)
{
	if (file_find(fd)->is_dead)
		return refuse(ENODEV);

	const struct fake_buffer *buffer = buffer_create(width, height, DRM_FORMAT_MOD_INVALID);

	*handle = buffer->handle;
	*pitch = buffer->stride;
	*size = (uint64_t)buffer->stride * height;
	/* Not every driver clears a card's memory. */
	memset(buffer->pixels, 0x55, *size);
	return 0;
}

int drmModeDestroyDumbBuffer(UNUSED int fd, uint32_t handle)
{
	buffer_destroy(buffer_find(handle));
	return 0;
}

int drmModeMapDumbBuffer(UNUSED int fd, uint32_t handle, uint64_t *offset)
{
	*offset = handle;
	return 0;
}

WRAP(void *, mmap, void *address, size_t size, int protection, int flags, int fd, off_t offset)
{
	if (!file_find(fd))
		return real_mmap(address, size, protection, flags, fd, offset);
	fake_tally.held++;
	return buffer_find((uint32_t)offset)->pixels;
}

WRAP(int, munmap, void *address, size_t size)
{
	for (size_t i = 0; i < MAX_BUFFERS; i++) {
		if (address && buffers[i].pixels == address) {
			fake_tally.held--;
			return 0;
		}
	}
	return real_munmap(address, size);
}
