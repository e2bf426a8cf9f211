/* Base textures, samplers and alpha modes, with values from the glTF and OpenGL specifications. */
#include "support/easel.h"
#include "support/finishes.h"

/* clang-format off */
#define BLACK { 0, 0, 0, 255 }
#define WHITE { 255, 255, 255, 255 }
#define RED { 255, 0, 0, 255 }
#define GREEN { 0, 255, 0, 255 }
#define BLUE { 0, 0, 255, 255 }
/* clang-format on */

/* Half of white's light, as a display value. */
#define HALF_LIGHT 0.7354

static struct texture *add_quarters(struct mesh *mesh)
{
	struct texture *texture = ADD_TEXTURE(mesh, BASE, 2, RED, GREEN, BLUE, WHITE);

	texture->sampler.magnify = FILTER_NEAREST;
	return texture;
}

TEST(a_texture_starts_at_the_top_left_and_multiplies_the_colour)
{
	struct mesh *mesh = with_uvs(square(40), 1);

	add_quarters(mesh);
	ADD(COLOR, .color = color_rgb(0.8f, 0.6f, 0.4f));
	add_mesh(mesh);
	draw();
	expect_color(-2, 2, 0.8, 0, 0);
	expect_color(2, 2, 0, 0.6, 0);
	expect_color(-2, -2, 0, 0, 0.4);
	expect_color(2, -2, 0.8, 0.6, 0.4);
}

TEST(classic_methods_light_the_texture_and_leave_highlights_white)
{
	static const int32_t methods[] = { SHADING_FLAT, SHADING_GOURAUD, SHADING_PHONG };

	add_light_from(0, 0, 1);
	add_material(material_with(0, 0.5f, 0.25f, 1));
	for (int i = 0; i < 3; i++) {
		struct mesh *mesh = with_uvs(square(15), 1);

		add_quarters(mesh);
		add_matrix(mat4_translation((struct vec3){ 40 * (i - 1), 0, 0 }));
		ADD(SHADING, .integer = methods[i]);
		add_mesh(mesh);
	}
	draw();
	for (int x = -40; x <= 40; x += 40)
		expect_color(x - 5, 5, 0.75, 0.25, 0.25);
}

TEST(each_way_of_wrapping_picks_its_own_texel)
{
	for (int wrap = WRAP_REPEAT; wrap <= WRAP_MIRROR; wrap++) {
		struct mesh *mesh = with_uvs(
			rectangle(-40, 20.0f * (float)wrap - 5, 40, 20.0f * (float)wrap + 5, 0), 2);
		struct texture *texture = ADD_TEXTURE(mesh, BASE, 4, RED, GREEN, BLUE, WHITE);

		texture->sampler = (struct sampler){ (enum wrap)wrap, .magnify = FILTER_NEAREST };
		add_mesh(mesh);
	}
	draw();
	/* Here u is 1.375. */
	expect_color(15, 0, 0, 1, 0);
	expect_color(15, 20, 1, 1, 1);
	expect_color(15, 40, 0, 0, 1);
}

TEST(a_transform_moves_the_chosen_set_of_uvs)
{
	struct mesh *mesh = with_uvs(square(40), 0);
	struct texture *texture = add_quarters(mesh);

	FILL(mesh, uvs[3], { 0, 1 }, { 1, 1 }, { 1, 0 }, { 0, 0 });
	texture->uv_set = 3;
	/* KHR_texture_transform makes this u' = v / 2 + 0.25 and v' = 1 - u. */
	texture_place(texture, (struct uv){ 0.25f, 1 }, M_PI_2, (struct uv){ 1, 0.5f });
	add_mesh(mesh);
	draw();
	expect_color(-20, 20, 0, 0, 1);
	expect_color(20, 20, 1, 0, 0);
	expect_color(20, -20, 0, 1, 0);
}

TEST(a_mesh_without_the_uvs_is_untextured)
{
	struct mesh *mesh = with_uvs(square(40), 1);

	add_quarters(mesh)->uv_set = 1;
	add_mesh(mesh);
	draw();
	expect_grey(-20, 20, 1);
}

TEST(a_small_pattern_fades_to_its_mean_light_unless_mipmaps_are_off)
{
	for (int off = 0; off <= 1; off++) {
		/* A pixel is four repeats wide, and each centre is on a white texel. */
		struct mesh *mesh = with_uvs(rectangle(off ? 0 : -32, 0, off ? 32 : 0, 32, 0), 128);
		struct texture *texture = ADD_TEXTURE(mesh, BASE, 2, WHITE, BLACK, BLACK, WHITE);

		texture_place(texture, (struct uv){ 0.25f, 0.25f }, 0, (struct uv){ 1, 1 });
		texture->sampler.mipmap = off ? FILTER_NONE : FILTER_LINEAR;
		add_mesh(mesh);
	}
	draw();
	expect_grey(-16, 16, HALF_LIGHT);
	expect_grey(16, 16, 1);
}

TEST(only_physical_shading_filters_and_interpolates_in_linear_light)
{
	for (int row = 0; row < 3; row++) {
		struct mesh *mesh = with_uvs(
			rectangle(-40, 20.0f * (float)row - 5, 40, 20.0f * (float)row + 5, 0), 1);

		if (row < 2)
			ADD_TEXTURE(mesh, BASE, 2, BLACK, WHITE);
		else
			FILL(mesh, colors, BLACK, WHITE, WHITE, BLACK);
		ADD(SHADING, .integer = row == 0 ? SHADING_PHONG : SHADING_PBR);
		add_mesh(mesh);
	}
	draw();
	expect_grey(0, 0, 0.5);
	expect_grey(0, 20, HALF_LIGHT);
	expect_grey(0, 40, HALF_LIGHT);
}

TEST(a_texture_too_wide_for_the_driver_is_scaled_down)
{
	enum {
		WIDTH = 70001
	};
	struct rgba8 *pixels = alloc_array(WIDTH, sizeof(*pixels));
	struct mesh *mesh = with_uvs(square(40), 1);

	for (int i = 0; i < WIDTH; i++)
		pixels[i] = i < WIDTH / 2 ? (struct rgba8)RED : (struct rgba8)BLUE;
	add_texture(mesh, TEXTURE_BASE, WIDTH, 1, pixels);
	free(pixels);
	add_mesh(mesh);
	draw();
	expect_color(-3, 0, 1, 0, 0);
	expect_color(3, 0, 0, 0, 1);
}

/* Its alpha rises from 0 at x = -20 to 1 at x = 20. */
static struct mesh *fading_sheet(enum alpha_mode mode, float z)
{
	struct mesh *mesh = with_uvs(rectangle(-40, -40, 40, 40, z), 1);

	ADD_TEXTURE(mesh, BASE, 2, { 255, 255, 255, 0 }, WHITE)->sampler.wrap_u = WRAP_CLAMP;
	mesh->finish->alpha_mode = mode;
	return mesh;
}

TEST(an_opaque_finish_ignores_alpha)
{
	add_mesh(fading_sheet(ALPHA_OPAQUE, 0));
	draw();
	expect_grey(-30, 0, 1);
}

TEST(a_mask_cuts_at_its_cutoff_and_hides_nothing_behind_the_hole)
{
	struct mesh *mesh = fading_sheet(ALPHA_MASK, 10);

	mesh->finish->alpha = 0.8f;
	mesh->finish->alpha_cutoff = 0.6f;
	add_mesh(mesh);
	ADD(COLOR, .color = color_rgb(0, 1, 0));
	add_mesh(square(15));
	draw();
	expect_color(9, 0, 0, 1, 0);
	expect_grey(11, 0, 1);
}

TEST(a_held_colour_replaces_the_texture_but_keeps_its_holes)
{
	struct mesh *mesh = with_uvs(square(40), 1);

	ADD_TEXTURE(mesh, BASE, 2, { 255, 0, 0, 0 }, RED);
	mesh->finish->alpha_mode = ALPHA_MASK;
	ADD(COLOR, .color = color_rgb(0, 1, 1));
	ADD(HOLD, .hold = { ELEMENT_COLOR, true });
	add_mesh(mesh);
	draw();
	expect_grey(-20, 0, 0);
	expect_color(20, 0, 0, 1, 1);
}

TEST(blended_sheets_are_in_order_from_both_sides)
{
	struct mesh *far = square(40);

	ADD(SHADING, .integer = SHADING_GOURAUD);
	ADD(COLOR, .color = color_rgb(1, 0, 0));
	add_mesh(fading_sheet(ALPHA_BLEND, 10));
	FILL(far, colors, { 0, 0, 255, 204 }, { 0, 0, 255, 204 }, { 0, 0, 255, 204 },
	     { 0, 0, 255, 204 });
	finish_of(far)->alpha_mode = ALPHA_BLEND;
	far->finish->alpha = 0.5f;
	add_mesh(far);
	draw();
	expect_color(10, 0, 0.75, 0, 0.25 * 0.4);
	expect_color(-30, 0, 0, 0, 0.4);
	sketch.tables.views[0].orientation = mat4_scaling((struct vec3){ -1, 1, -1 });
	draw();
	expect_color(-10, 0, 0.6 * 0.75, 0, 0.4);
}

TEST(a_clear_background_leaves_premultiplied_alpha)
{
	sketch.tables.background = (struct rgba){ 1, 1, 1, 0 };
	easel_set_samples(4);
	ADD(COLOR, .color = color_rgb(1, 0, 0));
	add_mesh(rectangle(-60, -10, -50, 10, 0));
	add_mesh(fading_sheet(ALPHA_BLEND, 0));
	ADD(HIDES_SURFACES, .integer = 0);
	ADD(COLOR, .color = { COLOR_DIRECT, { 1, 0, 0, 0.4f } });
	add_mesh(rectangle(45, -10, 60, 10, 0));
	draw();
	for (int path = 0; path < PATH_COUNT; path++) {
		const int alphas[][2] = {
			{ -62, 0 }, { -55, 255 }, { -50, 128 }, { -10, 64 }, { 50, 102 }
		};

		for (size_t i = 0; i < ARRAY_LENGTH(alphas); i++) {
			struct rgba8 pixel = pixel_at(drawn((enum path)path), alphas[i][0], 0);

			assert_near(pixel.a, alphas[i][1], 1);
			assert_near(pixel.r, alphas[i][1], 1);
			assert_int_equal(pixel.g, 0);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		EASEL_TEST(a_texture_starts_at_the_top_left_and_multiplies_the_colour),
		EASEL_TEST(classic_methods_light_the_texture_and_leave_highlights_white),
		EASEL_TEST(each_way_of_wrapping_picks_its_own_texel),
		EASEL_TEST(a_transform_moves_the_chosen_set_of_uvs),
		EASEL_TEST(a_mesh_without_the_uvs_is_untextured),
		EASEL_TEST(a_small_pattern_fades_to_its_mean_light_unless_mipmaps_are_off),
		EASEL_TEST(only_physical_shading_filters_and_interpolates_in_linear_light),
		EASEL_TEST(a_texture_too_wide_for_the_driver_is_scaled_down),
		EASEL_TEST(an_opaque_finish_ignores_alpha),
		EASEL_TEST(a_mask_cuts_at_its_cutoff_and_hides_nothing_behind_the_hole),
		EASEL_TEST(a_held_colour_replaces_the_texture_but_keeps_its_holes),
		EASEL_TEST(blended_sheets_are_in_order_from_both_sides),
		EASEL_TEST(a_clear_background_leaves_premultiplied_alpha),
	};

	return EASEL_RUN(tests);
}
