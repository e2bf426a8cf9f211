#include "render/target.h"

#include <EGL/egl.h>
#include <GLES2/gl2ext.h>
#include <string.h>

#include "base/alloc.h"

void texture_bind(enum texture_unit unit, GLenum kind, GLuint texture)
{
	glActiveTexture(GL_TEXTURE0 + unit);
	glBindTexture(kind, texture);
}

GLuint texture_create(enum texture_unit unit, GLenum format, int width, int height, int layers)
{
	GLenum kind = layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
	GLuint texture;

	glGenTextures(1, &texture);
	texture_bind(unit, kind, texture);
	if (layers)
		glTexStorage3D(kind, 1, format, width, height, layers);
	else
		glTexStorage2D(kind, 1, format, width, height);
	glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
	glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
	return texture;
}

static GLuint attach_renderbuffer(GLenum attachment, GLenum storage,
				  const struct target_format *format)
{
	GLuint renderbuffer;

	glGenRenderbuffers(1, &renderbuffer);
	glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
	glRenderbufferStorageMultisample(GL_RENDERBUFFER, format->samples, storage, format->width,
					 format->height);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
	return renderbuffer;
}

static void attach_depth(struct target *target)
{
	const struct target_format *format = &target->format;

	if (format->samples) {
		target->multisampled_depth =
			attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, format);
		return;
	}
	target->depth = texture_create(UNIT_PICTURE, GL_DEPTH_COMPONENT24, format->width,
				       format->height, 0);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target->depth,
			       0);
}

bool target_prepare(struct target *target, struct target_format format, struct error *error)
{
	if (memcmp(&target->format, &format, sizeof(format)) == 0)
		return true;

	target_finish(target);
	target->format = format;
	glGenFramebuffers(1, &target->framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
	if (format.samples)
		target->multisampled =
			attach_renderbuffer(GL_COLOR_ATTACHMENT0, format.color, &format);
	else
		target->texture = texture_create(UNIT_PICTURE, format.color, format.width,
						 format.height, format.layers);
	if (format.has_depth)
		attach_depth(target);
	if (!format.samples && !format.layers)
		glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
				       target->texture, 0);
	target_bind(target, 0);
	if (glGetError() == GL_NO_ERROR &&
	    glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
		return true;

	target_finish(target);
	error_set(error, "the graphics driver cannot make a %dx%d picture", format.width,
		  format.height);
	error_set_remedy(error, "try a smaller size or fewer samples");
	return false;
}

void target_finish(struct target *target)
{
	glDeleteFramebuffers(1, &target->framebuffer);
	glDeleteTextures(1, &target->texture);
	glDeleteRenderbuffers(1, &target->multisampled);
	glDeleteTextures(1, &target->depth);
	glDeleteRenderbuffers(1, &target->multisampled_depth);
	*target = (struct target){ 0 };
}

void target_bind(const struct target *target, int layer)
{
	glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
	if (target->format.layers)
		glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target->texture, 0,
					  layer);
}

/* Rounded here, so that both ways of clearing agree. */
struct rgba8 target_clear_bytes(struct rgba color)
{
	return (struct rgba8){ level_to_byte(color.r * color.a), level_to_byte(color.g * color.a),
			       level_to_byte(color.b * color.a), level_to_byte(color.a) };
}

void target_clear(struct rgba color, GLbitfield buffers)
{
	struct rgba8 bytes = target_clear_bytes(color);

	glDisable(GL_SCISSOR_TEST);
	glClearColor((float)bytes.r / 255, (float)bytes.g / 255, (float)bytes.b / 255,
		     (float)bytes.a / 255);
	glClear(buffers);
}

bool target_can_clear_parts(void)
{
	return strstr((const char *)glGetString(GL_EXTENSIONS), "GL_EXT_clear_texture ") != NULL;
}

/* llvmpipe does a scissored glClear() with a shader, which is three times slower than this. */
void target_clear_part(const struct target *target, int layer, struct rectangle area,
		       struct rgba color, GLbitfield buffers)
{
	PFNGLCLEARTEXSUBIMAGEEXTPROC fill =
		(PFNGLCLEARTEXSUBIMAGEEXTPROC)eglGetProcAddress("glClearTexSubImageEXT");
	int width = area.right - area.left, height = area.top - area.bottom;
	struct rgba8 bytes = target_clear_bytes(color);

	glDisable(GL_SCISSOR_TEST);
	if (rectangle_is_empty(area))
		return;
	fill(target->texture, 0, area.left, area.bottom, target->format.layers ? layer : 0, width,
	     height, 1, GL_RGBA, GL_UNSIGNED_BYTE, &bytes);
	if (buffers & GL_DEPTH_BUFFER_BIT)
		fill(target->depth, 0, area.left, area.bottom, 0, width, height, 1,
		     GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, &(uint32_t){ UINT32_MAX });
}

void target_drop_depths(void)
{
	glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, (const GLenum[]){ GL_DEPTH_ATTACHMENT });
}

void target_read(struct rectangle area, struct rgba8 *pixels)
{
	glReadPixels(area.left, area.bottom, area.right - area.left, area.top - area.bottom,
		     GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void target_write(const struct target *target, int layer, struct rectangle area,
		  const struct rgba8 *pixels)
{
	GLenum kind = target->format.layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
	int width = area.right - area.left, height = area.top - area.bottom;

	texture_bind(UNIT_PICTURE, kind, target->texture);
	if (target->format.layers)
		glTexSubImage3D(kind, 0, area.left, area.bottom, layer, width, height, 1, GL_RGBA,
				GL_UNSIGNED_BYTE, pixels);
	else
		glTexSubImage2D(kind, 0, area.left, area.bottom, width, height, GL_RGBA,
				GL_UNSIGNED_BYTE, pixels);
}

static void blit(const struct target *target, struct rectangle from, struct rectangle to,
		 GLbitfield buffers)
{
	glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
	glBlitFramebuffer(from.left, from.bottom, from.right, from.top, to.left, to.bottom,
			  to.right, to.top, buffers, GL_NEAREST);
}

void target_copy(const struct target *target, struct rectangle area, GLbitfield buffers)
{
	blit(target, area, area, buffers);
}

void target_enlarge(const struct target *target, struct rectangle area, int size)
{
	blit(target, area, rectangle_scale(area, size), GL_COLOR_BUFFER_BIT);
}

void target_enlarge_by_hand(const struct target *target, struct rectangle area, int size,
			    const struct target *to)
{
	if (rectangle_is_empty(area))
		return;

	size_t width = (size_t)(area.right - area.left), height = (size_t)(area.top - area.bottom);
	size_t step = (size_t)size;
	struct rgba8 *small = alloc_array(width * height, sizeof(*small));
	struct rgba8 *large = alloc_array(width * height * step * step, sizeof(*large)),
		     *next = large;

	target_bind(target, 0);
	target_read(area, small);
	for (size_t y = 0; y < height * step; y++) {
		for (size_t x = 0; x < width; x++) {
			for (size_t i = 0; i < step; i++)
				*next++ = small[y / step * width + x];
		}
	}
	target_write(to, 0, rectangle_scale(area, size), large);
	free(large);
	free(small);
}

void scissor_to(struct rectangle area)
{
	glEnable(GL_SCISSOR_TEST);
	glScissor(area.left, area.bottom, MAX(area.right - area.left, 0),
		  MAX(area.top - area.bottom, 0));
}

void fill_screen(void)
{
	glDisable(GL_DEPTH_TEST);
	glDisable(GL_CULL_FACE);
	/* Not one large triangle, which llvmpipe on arm64 lets spill out of the viewport. */
	glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}
