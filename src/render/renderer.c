#include "render/renderer.h"

#include <string.h>

#include "render/compositor.h"
#include "render/detail.h"
#include "render/peeler.h"
#include "render/piles.h"
#include "render/prefault.h"
#include "render/sieve.h"
#include "render/silhouette.h"
#include "scene/sampling.h"

/* With more, finding their extent costs more than it saves in clearing. */
#define FEW_INSTANCES 1000
#define SMALL_SHARE 0.7
/* What a first frame takes in software: colour, depth and the sieve's map, and the shaders. */
#define PIXEL_BYTES 11
#define COMPILER_BYTES ((size_t)8 << 20)

struct renderer {
	const char *name;
	GLint max_size, max_samples;
	GLint64 max_index;
	bool clears_parts, uses_piles;

	struct painter painter;
	struct passes passes;
	uint64_t grouping; /* Of the list that the passes were built from. */

	struct target picture;
	struct rectangle soiled; /* Outside it, the picture is all `background`. */
	struct rgba background;
	struct silhouette silhouette;
	struct target shrunken; /* For a frame that is drawn with larger pixels. */
	struct target samples;	/* Multisampled, or one layer for each sample. */
	struct peeler peeler;
	struct piles piles;
	struct compositor compositor;
};

static GLint get_integer(GLenum name)
{
	GLint value = 0;

	glGetIntegerv(name, &value);
	return value;
}

struct renderer *renderer_create(const struct renderer_options *options)
{
	struct renderer *renderer = alloc_zeroed(1, sizeof(*renderer));

	renderer->name = (const char *)glGetString(GL_RENDERER);
	renderer->max_size =
		MIN(get_integer(GL_MAX_TEXTURE_SIZE), get_integer(GL_MAX_RENDERBUFFER_SIZE));
	renderer->max_samples = get_integer(GL_MAX_SAMPLES);
	glGetInteger64v(GL_MAX_ELEMENT_INDEX, &renderer->max_index);
	programs_init(&renderer->painter.programs);

	bool is_llvmpipe = strncmp(renderer->name, "llvmpipe", strlen("llvmpipe")) == 0;

#ifdef __aarch64__
	/* Here the code that Mesa 22.3 generates for multisampling crashes. */
	if (is_llvmpipe)
		renderer->max_samples = 1;
#endif
	if (is_llvmpipe && !options->no_shortcuts) {
		renderer->painter.sieve = sieve_create(get_integer(GL_SUBPIXEL_BITS));
		renderer->painter.stock.in_place = true;
		renderer->clears_parts = target_can_clear_parts();
		renderer->uses_piles = piles_are_possible();
	}
	glDisable(GL_DITHER);
	return renderer;
}

void renderer_destroy(struct renderer *renderer)
{
	if (!renderer)
		return;
	compositor_finish(&renderer->compositor);
	peeler_finish(&renderer->peeler);
	piles_finish(&renderer->piles);
	target_finish(&renderer->samples);
	target_finish(&renderer->shrunken);
	target_finish(&renderer->picture);
	ARRAY_FINISH(&renderer->passes.all);
	sieve_destroy(renderer->painter.sieve);
	painter_finish(&renderer->painter);
	free(renderer);
}

/* Readies `area` of the bound target for drawing. The rest of the picture shows the background. */
static void clear(struct renderer *renderer, const struct target *target, int layer,
		  const struct frame *frame, struct rectangle area, GLbitfield buffers)
{
	struct rgba color = frame->tables->background;
	struct rectangle needed = area;

	if (target == &renderer->picture) {
		bool same = memcmp(&color, &renderer->background, sizeof(color)) == 0;

		needed = same ? rectangle_join(area, renderer->soiled) : target_area(target);
		renderer->soiled = area;
		renderer->background = color;
	}
	/* A GPU clears a whole buffer for nothing. In software it pays to clear a small part. */
	if (renderer->clears_parts &&
	    (double)rectangle_pixels(needed) <
		    (double)rectangle_pixels(target_area(target)) * SMALL_SHARE)
		target_clear_part(target, layer, needed, color, buffers);
	else
		target_clear(color, buffers);
}

static bool draw_translucent(struct renderer *renderer, const struct shot *shot,
			     const struct target *target, int layer, struct error *error)
{
	struct painter *painter = &renderer->painter;
	struct rectangle area = shot_extent(shot, true);

	if (rectangle_is_empty(area))
		return true;
	if (renderer->uses_piles)
		return piles_draw(&renderer->piles, painter, shot, target, layer, area, error);
	return peeler_draw(&renderer->peeler, painter, shot, target, layer, area, error);
}

/* Draws inside `area` only, which holds all that the shot can touch. */
static bool draw_shot(struct renderer *renderer, const struct shot *shot,
		      const struct target *target, int layer, struct rectangle area,
		      struct error *error)
{
	const struct passes *passes = &renderer->passes;

	target_bind(target, layer);
	clear(renderer, target, layer, shot->frame, area,
	      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
	painter_prepare(&renderer->painter, shot);
	if (!painter_draw(&renderer->painter, shot, PHASE_FIRST, error) ||
	    (passes->some_peel && !draw_translucent(renderer, shot, target, layer, error)) ||
	    (passes->some_last && !painter_draw(&renderer->painter, shot, PHASE_LAST, error)))
		return false;
	target_drop_depths();
	return true;
}

static bool draw_multisampled(struct renderer *renderer, const struct shot *shot,
			      struct error *error)
{
	struct target_format format = renderer->picture.format;
	struct rectangle area = target_area(&renderer->picture);

	format.samples = shot->frame->samples;
	if (!target_prepare(&renderer->samples, format, error) ||
	    !draw_shot(renderer, shot, &renderer->samples, 0, area, error))
		return false;
	target_bind(&renderer->picture, 0);
	target_copy(&renderer->samples, area, GL_COLOR_BUFFER_BIT);
	renderer->soiled = area;
	renderer->background = shot->frame->tables->background;
	return true;
}

static bool draw_each_sample(struct renderer *renderer, struct shot *shot, struct error *error)
{
	struct variant average = { PROGRAM_AVERAGE, .samples = (uint8_t)shot->frame->samples };
	struct target_format format = renderer->picture.format;
	struct rectangle area = shot_extent(shot, false);

	format.layers = shot->frame->samples;
	if (!target_prepare(&renderer->samples, format, error))
		return false;
	for (int i = 0; i < format.layers; i++) {
		shot->offset = sample_offset(format.layers, i);
		if (!draw_shot(renderer, shot, &renderer->samples, i, area, error))
			return false;
	}
	if (!programs_use(&renderer->painter.programs, &average, error))
		return false;
	target_bind(&renderer->picture, 0);
	clear(renderer, &renderer->picture, 0, shot->frame, area, GL_COLOR_BUFFER_BIT);
	scissor_to(area);
	texture_bind(UNIT_PICTURE, GL_TEXTURE_2D_ARRAY, renderer->samples.texture);
	fill_screen();
	return true;
}

/* Multisampling is nearly free on a GPU, but neither peels nor smooths what a shader cuts out. */
static bool can_multisample(const struct renderer *renderer, const struct shot *shot)
{
	return !renderer->painter.sieve && !renderer->passes.some_peel &&
	       !renderer->passes.some_cut && !shot_limits_depth(shot) &&
	       shot->frame->samples <= renderer->max_samples;
}

static bool prepare_targets(struct renderer *renderer, const struct frame *frame,
			    struct error *error)
{
	struct target_format format = { frame->width, frame->height, GL_RGBA8, .has_depth = true };

	if (MAX(frame->width, frame->height) > renderer->max_size)
		return FAIL(error, "%dx%d is too large: %s draws at most %d pixels each way",
			    frame->width, frame->height, renderer->name, renderer->max_size);
	if (renderer->painter.sieve && !renderer->picture.framebuffer)
		prefault_heap(COMPILER_BYTES +
			      PIXEL_BYTES * (size_t)frame->width * (size_t)frame->height);
	if (!renderer->passes.some_peel) {
		peeler_finish(&renderer->peeler);
		piles_finish(&renderer->piles);
	}
	if (memcmp(&format, &renderer->picture.format, sizeof(format)) != 0)
		renderer->soiled = (struct rectangle){ 0, 0, frame->width, frame->height };
	return target_prepare(&renderer->picture, format, error);
}

static struct rectangle worthwhile_extent(const struct renderer *renderer, const struct shot *shot,
					  const struct target *target)
{
	bool pays = renderer->painter.sieve && shot->frame->list->instances.count < FEW_INSTANCES;

	return pays ? shot_extent(shot, false) : target_area(target);
}

static bool draw_samples(struct renderer *renderer, struct shot *shot, struct error *error)
{
	if (shot->frame->samples == 1)
		return draw_shot(renderer, shot, &renderer->picture, 0,
				 worthwhile_extent(renderer, shot, &renderer->picture), error);
	if (can_multisample(renderer, shot))
		return draw_multisampled(renderer, shot, error);
	return draw_each_sample(renderer, shot, error);
}

static bool draw_shrunken(struct renderer *renderer, const struct shot *shot, struct error *error)
{
	const struct frame *frame = shot->frame;
	struct target_format format = { frame->width, frame->height, GL_RGBA8, .has_depth = true };
	int size = renderer->picture.format.width / frame->width;

	if (!target_prepare(&renderer->shrunken, format, error))
		return false;

	struct rectangle area = worthwhile_extent(renderer, shot, &renderer->shrunken);

	if (!draw_shot(renderer, shot, &renderer->shrunken, 0, area, error))
		return false;
	target_bind(&renderer->picture, 0);
	clear(renderer, &renderer->picture, 0, frame, rectangle_scale(area, size),
	      GL_COLOR_BUFFER_BIT);
	if (frame->is_sketch) {
		target_enlarge_by_hand(&renderer->shrunken, area, size, &renderer->picture);
		target_finish(&renderer->shrunken);
	} else {
		target_enlarge(&renderer->shrunken, area, size);
	}
	return true;
}

static bool check_indices(const struct renderer *renderer, struct error *error)
{
	ARRAY_FOR_EACH (pass, &renderer->passes.all) {
		const struct geometry *geometry = &pass->item->geometry;

		if (geometry->arrays[ARRAY_INDICES] && geometry->vertex_count > renderer->max_index)
			return FAIL(error, "a mesh needs %u vertices, and %s can draw at most %lld",
				    geometry->vertex_count, renderer->name,
				    (long long)renderer->max_index);
	}
	return true;
}

static bool check_driver(struct error *error)
{
	GLenum code = glGetError();

	if (code == GL_OUT_OF_MEMORY)
		return FAIL(error, "the graphics driver has no memory left for this scene");
	return code == GL_NO_ERROR || FAIL(error, "the graphics driver reported error 0x%x", code);
}

void renderer_take_groundwork(struct renderer *renderer, struct groundwork *groundwork)
{
	if (!groundwork)
		return;
	groundwork_hand_over(groundwork, &renderer->painter);
	groundwork_destroy(groundwork);
	renderer->grouping = 0;
}

static bool draw_frame(struct renderer *renderer, const struct frame *frame, struct error *error)
{
	int pixel_size =
		detail_choose(&renderer->passes, frame, silhouette_leeway(&renderer->silhouette),
			      &renderer->painter.stock);
	struct frame drawn = *frame;
	struct shot shot = { .frame = &drawn, .passes = &renderer->passes };

	drawn.width /= pixel_size;
	drawn.height /= pixel_size;
	glViewport(0, 0, drawn.width, drawn.height);

	bool ok = pixel_size > 1 ? draw_shrunken(renderer, &shot, error)
				 : draw_samples(renderer, &shot, error);

	glViewport(0, 0, frame->width, frame->height);
	return ok;
}

bool renderer_draw(struct renderer *renderer, const struct frame *frame, struct error *error)
{
	if (frame_is_coarse(frame))
		silhouette_measure(&renderer->silhouette, &renderer->picture, renderer->soiled,
				   renderer->background);
	if (renderer->grouping != frame->list->grouping) {
		passes_build(&renderer->passes, frame->list, &renderer->painter.stock);
		album_sweep(&renderer->painter.album, &renderer->passes);
	}
	renderer->grouping = frame->list->grouping;

	bool ok = check_indices(renderer, error) && prepare_targets(renderer, frame, error) &&
		  draw_frame(renderer, frame, error) && check_driver(error);
	bool is_whole = ok && !shot_is_abandoned(&(struct shot){ .frame = frame });

	silhouette_note_drawn(&renderer->silhouette, is_whole && !frame->is_sketch ? frame : NULL);
	return ok;
}

void renderer_wait(struct renderer *renderer)
{
	(void)renderer;
	glFinish();
}

static struct foreground foreground_of(const struct renderer *renderer)
{
	return (struct foreground){ &renderer->picture, renderer->soiled };
}

bool renderer_take_layer(struct renderer *renderer, struct pixel_layer *layer)
{
	return compositor_take_layer(&renderer->compositor, layer);
}

bool renderer_take_decor(struct renderer *renderer, const struct decor *decor)
{
	return sprites_take(&renderer->compositor.sprites, decor, foreground_of(renderer),
			    &renderer->painter.programs);
}

bool renderer_present(struct renderer *renderer, const struct overlay *overlay,
		      unsigned framebuffer, struct mounting mounting, struct error *error)
{
	return compositor_present(&renderer->compositor, foreground_of(renderer), overlay,
				  framebuffer, mounting, &renderer->painter.programs, error) &&
	       check_driver(error);
}

struct image renderer_read(struct renderer *renderer)
{
	return compositor_read(&renderer->compositor, foreground_of(renderer),
			       &renderer->painter.programs);
}

const char *renderer_name(const struct renderer *renderer)
{
	return renderer->name;
}

int renderer_max_size(const struct renderer *renderer)
{
	return renderer->max_size;
}

unsigned renderer_program_count(const struct renderer *renderer)
{
	return (unsigned)renderer->painter.programs.pool.items.count;
}
