/* The driver's textures come and go with the meshes that use them. */
#include <GLES3/gl3.h>

#include "output/output.h"
#include "render/renderer.h"
#include "support/finishes.h"
#include "support/sketch.h"
#include "support/test.h"

#define MODELS 1000

static struct output *output;
static struct scene *scene;

static int open_output(void **state)
{
	struct error error;

	(void)state;
	output = output_create(&(struct output_options){ 0 }, &error);
	scene = scene_create();
	return output == NULL;
}

static int close_output(void **state)
{
	(void)state;
	scene_destroy(scene);
	output_destroy(output);
	sketch_finish();
	return 0;
}

static int count_textures(void)
{
	int count = 0;

	for (GLuint name = 1; name < 4 * MODELS; name++)
		count += glIsTexture(name);
	return count;
}

static void begin_model(uint8_t red)
{
	struct mesh *mesh = with_uvs(square(40), 1);

	sketch_begin();
	ADD_TEXTURE(mesh, BASE, 1, { red, 0, 0, 255 });
	add_mesh(mesh);
}

static void update_scene(void)
{
	const int64_t root = SKETCH_ROOT;
	struct error error;

	assert_true(scene_update(scene, &(struct network){ sketch.store, &root, 1 }, &sketch.tables,
				 &error));
}

static int red_drawn_by(struct renderer *renderer)
{
	struct error error;

	update_scene();
	assert_true(renderer_draw(
		renderer,
		&(struct frame){ scene_draw_list(scene), &sketch.tables, 3, 3, .samples = 1 },
		&error));

	struct image image = renderer_read(renderer);
	int red = pixel_at(&image, 0, 0).r;

	free(image.pixels);
	return red;
}

TEST(a_thousand_changes_of_model_leave_no_texture_behind)
{
	struct renderer *renderer = renderer_create(&(struct renderer_options){ 0 });

	begin_model(0);
	red_drawn_by(renderer);

	int with_one = count_textures();

	for (int i = 1; i < MODELS; i++) {
		begin_model((uint8_t)i);
		assert_int_equal(red_drawn_by(renderer), (uint8_t)i);
	}
	assert_int_equal(count_textures(), with_one);
	sketch_begin();
	red_drawn_by(renderer);
	assert_int_equal(count_textures(), with_one - 1);
	renderer_destroy(renderer);
	assert_int_equal(count_textures(), 0);
}

TEST(a_new_renderer_makes_them_again_from_the_store)
{
	begin_model(200);
	for (int i = 0; i < 2; i++) {
		struct renderer *renderer = renderer_create(&(struct renderer_options){ 0 });

		assert_int_equal(red_drawn_by(renderer), 200);
		renderer_destroy(renderer);
	}
}

/* The texture is so small on the screen that only its mipmap shows. */
TEST(a_first_frame_uses_the_groundwork_that_it_is_given)
{
	struct renderer *renderer = renderer_create(&(struct renderer_options){ 0 });
	struct mesh *mesh = with_uvs(square(40), 1000);

	sketch_begin();
	ADD_TEXTURE(mesh, BASE, 2, { 200, 0, 0, 255 }, { 200, 0, 0, 255 });

	struct image *image = &mesh->finish->textures[TEXTURE_BASE].bitmap->image;

	add_mesh(mesh);
	update_scene();

	struct groundwork *groundwork = groundwork_create(scene_draw_list(scene));

	image->pixels[0].r = image->pixels[1].r = 0;
	renderer_take_groundwork(renderer, groundwork);
	assert_int_equal(red_drawn_by(renderer), 200);
	renderer_destroy(renderer);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_thousand_changes_of_model_leave_no_texture_behind),
		cmocka_unit_test(a_first_frame_uses_the_groundwork_that_it_is_given),
		cmocka_unit_test(a_new_renderer_makes_them_again_from_the_store),
	};

	return cmocka_run_group_tests(tests, open_output, close_output);
}
