#include "render/overlay.h"

void layer_copy_finish(struct layer_copy *copy)
{
	glDeleteTextures(1, &copy->texture);
	*copy = (struct layer_copy){ 0 };
}

bool layer_copy_update(struct layer_copy *copy, struct pixel_layer *layer)
{
	const struct image *image = &layer->image;
	int begin = layer->dirty_begin, end = layer->dirty_end;

	if (!image->pixels == !copy->texture &&
	    (!image->pixels || copy->revision == layer->revision))
		return false;
	if (!image->pixels) {
		layer_copy_finish(copy);
		return true;
	}
	if (!copy->texture) {
		copy->texture =
			texture_create(UNIT_PICTURE, GL_RGBA8, image->width, image->height, 0);
		begin = 0;
		end = image->height;
	}
	texture_bind(UNIT_PICTURE, GL_TEXTURE_2D, copy->texture);
	if (begin < end)
		glTexSubImage2D(GL_TEXTURE_2D, 0, 0, begin, image->width, end - begin, GL_RGBA,
				GL_UNSIGNED_BYTE,
				image->pixels + (size_t)begin * (size_t)image->width);
	copy->revision = layer->revision;
	layer->dirty_begin = layer->dirty_end = 0;
	return true;
}

bool layer_copy_draw(const struct layer_copy *copy, struct programs *programs, struct error *error)
{
	if (!copy->texture)
		return true;
	if (!programs_use(programs, &(struct variant){ .kind = PROGRAM_LAYER }, error))
		return false;
	texture_bind(UNIT_PICTURE, GL_TEXTURE_2D, copy->texture);
	glEnable(GL_BLEND);
	glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
	fill_screen();
	glDisable(GL_BLEND);
	return true;
}

static void fill_rectangle(struct rectangle area, float grey)
{
	scissor_to(area);
	glClearColor(grey, grey, grey, 1);
	glClear(GL_COLOR_BUFFER_BIT);
}

static void draw_progress(double fraction, int width, int height)
{
	int reach = width / 6, half_height = MAX(2, MIN(width, height) / 240);
	struct rectangle bar = { width / 2 - reach, height / 2 - half_height, width / 2 + reach,
				 height / 2 + half_height };

	fill_rectangle(bar, 0.35F);
	bar.right = bar.left + (int)(2 * reach * CLAMP(fraction, 0, 1));
	fill_rectangle(bar, 0.95F);
}

static bool draw_pointer(struct vec2 at, int width, int height, struct programs *programs,
			 struct error *error)
{
	const struct program *program =
		programs_use(programs, &(struct variant){ .kind = PROGRAM_POINTER }, error);
	int size = MAX(20, MIN(width, height) / 45), x = (int)at.x, y = height - (int)at.y;

	if (!program)
		return false;
	glUniform3f(program->pointer, (float)x, (float)y, (float)size);
	scissor_to((struct rectangle){ x - 1, y - size - 1, x + size, y + 1 });
	glEnable(GL_BLEND);
	glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
	fill_screen();
	glDisable(GL_BLEND);
	return true;
}

bool overlay_draw(const struct overlay *overlay, int width, int height, struct programs *programs,
		  struct error *error)
{
	if (overlay->has_progress)
		draw_progress(overlay->progress, width, height);
	return !overlay->has_pointer ||
	       draw_pointer(overlay->pointer, width, height, programs, error);
}

static void set_filter(GLint filter)
{
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

bool overlay_place(const struct target *picture, struct mounting mounting,
		   struct programs *programs, struct error *error)
{
	static const GLfloat turns[4][2] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };
	const struct program *program =
		programs_use(programs, &(struct variant){ .kind = PROGRAM_PLACE }, error);
	int width = picture->format.width, height = picture->format.height;
	struct mounted_area area = mounting_area(mounting, (struct vec2){ width, height });

	if (!program)
		return false;
	glDisable(GL_SCISSOR_TEST);
	glDisable(GL_BLEND);
	if (area.width < mounting.width || area.height < mounting.height) {
		glClearColor(0, 0, 0, 1);
		glClear(GL_COLOR_BUFFER_BIT);
	}
	glViewport(area.left, mounting.height - area.top - area.height, area.width, area.height);
	glUniform2fv(program->turn, 1, turns[mounting.turns]);
	texture_bind(UNIT_PICTURE, GL_TEXTURE_2D, picture->texture);
	set_filter(area.width + area.height == width + height ? GL_NEAREST : GL_LINEAR);
	fill_screen();
	set_filter(GL_NEAREST);
	return true;
}
