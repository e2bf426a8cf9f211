#include "render/sprites.h"

static GLuint find_texture(const struct quad *quads, size_t count, uint64_t serial)
{
	for (size_t i = 0; i < count; i++) {
		if (quads[i].serial == serial)
			return quads[i].texture;
	}
	return 0;
}

static GLuint upload(const struct image *image)
{
	GLuint texture = texture_create(UNIT_PICTURE, GL_RGBA8, image->width, image->height, 0);

	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
	glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image->width, image->height, GL_RGBA,
			GL_UNSIGNED_BYTE, image->pixels);
	return texture;
}

static void add_quad(struct sprites *sprites, const struct sprites *old, struct placement placement)
{
	const struct sprite *sprite = placement.sprite;
	struct quad quad = { 0 };

	if (sprite) {
		quad = (struct quad){
			sprite->serial,	     find_texture(old->quads, old->count, sprite->serial),
			placement.left,	     placement.top,
			sprite->image.width, sprite->image.height,
			placement.opacity
		};
		if (!quad.texture)
			quad.texture = find_texture(sprites->quads, sprites->count, quad.serial);
		if (!quad.texture)
			quad.texture = upload(&sprite->image);
	}
	sprites->quads[sprites->count++] = quad;
}

static bool same_quad(const struct quad *a, const struct quad *b)
{
	return a->serial == b->serial && a->left == b->left && a->top == b->top &&
	       a->opacity == b->opacity;
}

/* If the driver cannot, the change of scene is a cut. */
static void keep_what_is_shown(struct sprites *sprites, struct foreground front,
			       struct programs *programs)
{
	struct target_format format = { front.picture->format.width, front.picture->format.height,
					.color = GL_RGBA8 };
	struct target copy = { 0 };
	struct error ignored;

	glDisable(GL_SCISSOR_TEST);
	if (target_prepare(&copy, format, &ignored) &&
	    !sprites_compose(sprites, front, programs, &ignored))
		target_finish(&copy);
	target_finish(&sprites->kept);
	sprites->kept = copy;
}

static void take_farewell(struct sprites *sprites, const struct decor *decor)
{
	const struct target *kept = &sprites->kept;

	if (decor->farewell_opacity == 0 && kept->texture)
		target_finish(&sprites->kept);
	sprites->farewell = decor->farewell;
	sprites->kept_quad = (struct quad){ 0 };
	if (kept->texture)
		sprites->kept_quad = (struct quad){ decor->farewell,	    kept->texture,
						    decor->farewell_left,   0,
						    kept->format.width,	    kept->format.height,
						    decor->farewell_opacity };
}

bool sprites_take(struct sprites *sprites, const struct decor *decor, struct foreground front,
		  struct programs *programs)
{
	if (decor->farewell != sprites->farewell && decor->farewell_opacity > 0 &&
	    front.picture->texture)
		keep_what_is_shown(sprites, front, programs);
	if (!sprites_are_shown(sprites) && !sprites->kept.texture && !decor->backdrop &&
	    decor->sprite_count == 0)
		return false;

	const struct sprites old = *sprites;

	sprites->count = 0;
	add_quad(sprites, &old, (struct placement){ decor->backdrop, .opacity = 1 });
	for (size_t i = 0; i < decor->sprite_count; i++)
		add_quad(sprites, &old, decor->sprites[i]);
	take_farewell(sprites, decor);
	if (!decor->backdrop && sprites->wall.texture)
		target_finish(&sprites->wall);

	bool same = old.count == sprites->count && same_quad(&old.kept_quad, &sprites->kept_quad);

	for (size_t i = 0; i < old.count; i++) {
		same = same && same_quad(&old.quads[i], &sprites->quads[i]);
		if (!find_texture(sprites->quads, sprites->count, old.quads[i].serial))
			glDeleteTextures(1, &old.quads[i].texture);
	}
	return !same;
}

void sprites_finish(struct sprites *sprites)
{
	for (size_t i = 0; i < sprites->count; i++)
		glDeleteTextures(1, &sprites->quads[i].texture);
	target_finish(&sprites->wall);
	target_finish(&sprites->kept);
	*sprites = (struct sprites){ 0 };
}

bool sprites_are_shown(const struct sprites *sprites)
{
	return sprites->count > 1 || sprites->quads[0].texture || sprites->kept_quad.texture;
}

/* An image has its top row first, and a target its bottom one. */
static void draw_quad(const struct program *program, const struct quad *quad, int screen_height,
		      float repeats, bool is_image)
{
	glViewport(quad->left, screen_height - quad->top - quad->height, quad->width, quad->height);
	glUniform4f(program->sprite, repeats, is_image ? -1 : 1, is_image ? 1 : 0, quad->opacity);
	texture_bind(UNIT_PICTURE, GL_TEXTURE_2D, quad->texture);
	fill_screen();
}

static bool paint_wall(struct sprites *sprites, const struct program *program,
		       const struct target *picture, struct error *error)
{
	const struct quad *backdrop = &sprites->quads[0];
	int width = picture->format.width, height = picture->format.height;
	GLint framebuffer = 0;

	if (sprites->wall_serial == backdrop->serial && sprites->wall.format.width == width &&
	    sprites->wall.format.height == height)
		return true;
	glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
	if (!target_prepare(&sprites->wall,
			    (struct target_format){ width, height, .color = GL_RGBA8 }, error))
		return false;
	target_bind(&sprites->wall, 0);
	draw_quad(program, &(struct quad){ 0, backdrop->texture, 0, 0, width, height, 1 }, height,
		  (float)width / (float)backdrop->width, true);
	glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)framebuffer);
	sprites->wall_serial = backdrop->serial;
	return true;
}

static bool draw_picture(struct sprites *sprites, const struct program *program,
			 struct foreground front, struct error *error)
{
	int width = front.picture->format.width, height = front.picture->format.height;
	struct rectangle whole = target_area(front.picture);

	if (!sprites->quads[0].texture) {
		target_copy(front.picture, whole, GL_COLOR_BUFFER_BIT);
		return true;
	}
	if (!paint_wall(sprites, program, front.picture, error))
		return false;
	target_copy(&sprites->wall, whole, GL_COLOR_BUFFER_BIT);
	scissor_to(front.soiled);
	glEnable(GL_BLEND);
	glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
	draw_quad(program, &(struct quad){ 0, front.picture->texture, 0, 0, width, height, 1 },
		  height, 1, false);
	glDisable(GL_SCISSOR_TEST);
	return true;
}

bool sprites_compose(struct sprites *sprites, struct foreground front, struct programs *programs,
		     struct error *error)
{
	const struct program *program =
		programs_use(programs, &(struct variant){ .kind = PROGRAM_DECOR }, error);
	int height = front.picture->format.height;

	glDisable(GL_BLEND);
	if (!program || !draw_picture(sprites, program, front, error))
		return false;
	glEnable(GL_BLEND);
	glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
	for (size_t i = 1; i < sprites->count; i++)
		draw_quad(program, &sprites->quads[i], height, 1, true);
	if (sprites->kept_quad.texture)
		draw_quad(program, &sprites->kept_quad, height, 1, false);
	glDisable(GL_BLEND);
	glViewport(0, 0, front.picture->format.width, height);
	return true;
}
