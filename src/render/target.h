/* Textures, and the framebuffers that are drawn into. */
#pragma once

#include "render/programs.h"
#include "render/shot.h"

struct target_format {
	int width, height;
	GLenum color;
	int layers;  /* Nonzero: the colour is an array texture. */
	int samples; /* Nonzero: it is a multisampled renderbuffer. */
	int has_depth;
};

/* Zeroed, it has no storage yet. */
struct target {
	struct target_format format;
	GLuint framebuffer, texture, depth;
	GLuint multisampled,
		multisampled_depth; /* Renderbuffers, in place of those two textures. */
};

static inline struct rectangle target_area(const struct target *target)
{
	return (struct rectangle){ 0, 0, target->format.width, target->format.height };
}

/* Unfiltered, and left bound to the unit. With layers it is an array texture. */
GLuint texture_create(enum texture_unit unit, GLenum format, int width, int height, int layers);
void texture_bind(enum texture_unit unit, GLenum kind, GLuint texture);

/* Makes the storage anew if the format has changed. */
bool target_prepare(struct target *target, struct target_format format, struct error *error);
void target_finish(struct target *target);
/* Draws to it from now on. `layer` counts only for an array. */
void target_bind(const struct target *target, int layer);
/* What clearing to that colour leaves in a pixel. It is premultiplied. */
struct rgba8 target_clear_bytes(struct rgba color);
/* Clears the bound target. This and target_clear_part() turn the scissor off. */
void target_clear(struct rgba color, GLbitfield buffers);
bool target_can_clear_parts(void);
void target_clear_part(const struct target *target, int layer, struct rectangle area,
		       struct rgba color, GLbitfield buffers);
/* Spares a tiling GPU from storing the depths of the bound target, which are needed no more. */
void target_drop_depths(void);
/* These two move the colours of part of the bound target, the lowest row first. */
void target_read(struct rectangle area, struct rgba8 *pixels);
void target_write(const struct target *target, int layer, struct rectangle area,
		  const struct rgba8 *pixels);
/* Copies part of it to the same place in the framebuffer that is being drawn to. */
void target_copy(const struct target *target, struct rectangle area, GLbitfield buffers);
/* The same for its colours, with each pixel made `size` wide. */
void target_enlarge(const struct target *target, struct rectangle area, int size);
/* Sooner done, if only once: llvmpipe takes long to compile the shader for that. */
void target_enlarge_by_hand(const struct target *target, struct rectangle area, int size,
			    const struct target *to);

/* Limits all drawing, clearing and copying to the area. */
void scissor_to(struct rectangle area);
/* Runs a program whose vertex stage is screen.vert on every pixel inside the scissor. */
void fill_screen(void);
