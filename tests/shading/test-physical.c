/* Physically based shading, with values from the formulas of glTF and of Khronos PBR Neutral. */
#include "scene/environment.h"
#include "support/easel.h"
#include "support/finishes.h"

/* The sine of the lean that a normal map's 204 gives, with 230 in blue. */
#define LEAN (0.6 / hypot(0.6, 2 * 230 / 255.0 - 1))

static double to_light(double value)
{
	return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double to_value(double light)
{
	return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

/* For a grey, from which nothing can be desaturated. */
static double shown(double light)
{
	double lowered = light < 0.08 ? 6.25 * light * light : light - 0.04;

	return to_value(lowered < 0.76 ? lowered : 1 - 0.24 * 0.24 / (lowered + 0.24 - 0.76));
}

/* Appendix B's BRDF times the cosine, for a grey surface that is seen from +Z. */
static double reflected(double base, double metallic, double roughness, struct vec3 n,
			struct vec3 l)
{
	struct vec3 v = { 0, 0, 1 }, h = vec3_normalize(vec3_add(l, v));
	double a2 = pow(roughness, 4), nl = vec3_dot(n, l), nv = vec3_dot(n, v);
	double d = a2 / (M_PI * pow(pow(vec3_dot(n, h), 2) * (a2 - 1) + 1, 2));
	double specular =
		d / (nl + sqrt(a2 + (1 - a2) * nl * nl)) / (nv + sqrt(a2 + (1 - a2) * nv * nv));
	double f0 = 0.04 * (1 - metallic) + base * metallic,
	       f = f0 + (1 - f0) * pow(1 - vec3_dot(v, h), 5);

	return nl * ((1 - f) * base * (1 - metallic) / M_PI + f * specular);
}

static const struct vec3 facing = { 0, 0, 1 }, slanting = { 0.48, 0.36, 0.8 };

static void begin_in_the_dark(void)
{
	sketch.tables.environment_intensity = 0;
	ADD(SHADING, .integer = SHADING_PBR);
	ADD(REFLECTANCE, .integer = REFLECTANCE_SPECULAR);
}

static struct light *add_sun(float lux)
{
	return add_light((struct light){ LIGHT_DIRECTIONAL,
					 { lux, lux, lux, 1 },
					 .direction = vec3_scale(slanting, -1),
					 .punctual = true });
}

static void place(int x, int y, struct mesh *mesh)
{
	add_matrix(mat4_translation((struct vec3){ x, y, 0 }));
	add_mesh(mesh);
}

TEST(metal_and_roughness_follow_the_brdf)
{
	begin_in_the_dark();
	add_sun(2);
	ADD(COLOR, .color = color_rgb(0.7f, 0.7f, 0.7f));
	for (int i = 0; i < 9; i++) {
		int column = i % 3, row = i / 3;

		ADD(METALLIC, .real = 0.5f * (float)column);
		ADD(ROUGHNESS, .real = 0.3f * (float)(row + 1));
		place(20 * column, 20 * row, square(5));
	}
	draw();
	for (int i = 0; i < 9; i++) {
		int column = i % 3, row = i / 3;

		expect_grey(20 * column, 20 * row,
			    shown(2 * reflected(to_light(0.7), 0.5 * column, 0.3 * (row + 1),
						facing, slanting)));
	}
}

TEST(a_classic_light_gives_pi_lux_and_each_shading_ignores_the_others_own)
{
	begin_in_the_dark();
	add_light_from(slanting.x, slanting.y, slanting.z)->color =
		(struct rgba){ 0.8f, 0.8f, 0.8f, 1 };
	add_light_from(0, 0, 1)->classic_only = true;
	sketch.tables.lights[1].color = (struct rgba){ 0.1f, 0.1f, 0.1f, 1 };
	add_sun(0.5f);
	place(-20, 0, square(5));
	ADD(SHADING, .integer = SHADING_PHONG);
	add_material(material_with(0, 1, 0, 1));
	place(20, 0, square(5));
	draw();
	expect_grey(-20, 0,
		    shown((M_PI * to_light(0.8) + 0.5) * reflected(1, 0, 0.5, facing, slanting)));
	expect_grey(20, 0, 0.8 * slanting.z + 0.1);
}

TEST(a_spot_fades_with_distance_range_and_cone)
{
	begin_in_the_dark();
	add_light((struct light){ LIGHT_SPOT,
				  { 5000, 5000, 5000, 1 },
				  .position = { 0, 0, 40 },
				  .direction = { 0, 0, -1 },
				  .spread = 0.7,
				  .punctual = true,
				  .range = 60,
				  .inner_spread = 0.3 });
	sketch.tables.exposure = 0.5f;
	add_mesh(square(45));
	draw();
	for (int x = 0; x <= 40; x += 8) {
		double d = hypot(x, 40),
		       cone = CLAMP((40 / d - cos(0.7)) / (cos(0.3) - cos(0.7)), 0, 1);
		double lux = 5000 * (1 - pow(d / 60, 4)) / (d * d) * cone * cone;

		expect_grey(
			x, 0,
			shown(0.5 * lux *
			      reflected(1, 0, 0.5, facing, (struct vec3){ -x / d, 0, 40 / d })));
	}
}

TEST(textures_multiply_their_factors_in_linear_light)
{
	struct mesh *mesh = with_uvs(square(20), 1);

	begin_in_the_dark();
	add_sun(2);
	ADD_TEXTURE(mesh, BASE, 1, { 204, 204, 204, 255 });
	ADD_TEXTURE(mesh, ROUGHNESS, 1, { 0, 204, 102, 0 });
	ADD_TEXTURE(mesh, EMISSIVE, 1, { 102, 102, 102, 255 });
	ADD_TEXTURE(mesh, OCCLUSION, 1, { 0, 0, 0, 0 }); /* It dims only the environment. */
	FILL(mesh, colors, { 230, 230, 230, 0 }, { 230, 230, 230, 0 }, { 230, 230, 230, 0 },
	     { 230, 230, 230, 0 });
	mesh->finish->metallic = 0.9f;
	mesh->finish->roughness = 0.8f;
	mesh->finish->emissive = (struct vec3f){ 1.5f, 1.5f, 1.5f };
	add_mesh(mesh);
	draw();
	expect_grey(
		0, 0,
		shown(1.5 * to_light(0.4) + 2 * reflected(to_light(0.8) * to_light(230 / 255.0),
							  0.9 * 0.4, 0.8 * 0.8, facing, slanting)));
}

TEST(specular_glossiness_can_describe_a_metal)
{
	struct mesh *mesh = with_uvs(square(20), 1);
	double specular = 0.9 * to_light(0.8);

	begin_in_the_dark();
	add_sun(3);
	ADD_TEXTURE(mesh, ROUGHNESS, 1, { 204, 204, 204, 153 });
	mesh->finish->is_glossy = true;
	mesh->finish->specular = (struct vec3f){ 0.9f, 0.9f, 0.9f };
	mesh->finish->glossiness = 0.5f;
	add_mesh(mesh);
	draw();
	expect_grey(0, 0,
		    shown(3 * (reflected(specular, 1, 0.7, facing, slanting) +
			       pow(1 - specular, 2) * slanting.z / M_PI)));
}

TEST(bright_colours_are_compressed_towards_white)
{
	struct mesh *mesh = square(20);
	/* Less 0.04, the peak is 3.96. */
	double peak = 1 - 0.24 * 0.24 / (3.96 + 0.24 - 0.76),
	       white = 1 - 1 / (0.15 * (3.96 - peak) + 1);

	begin_in_the_dark();
	finish_of(mesh)->emissive = (struct vec3f){ 4, 1, 0.1f };
	add_mesh(mesh);
	draw();
	expect_color(0, 0, to_value(peak), to_value(peak * (white + (1 - white) * 0.96 / 3.96)),
		     to_value(peak * (white + (1 - white) * 0.06 / 3.96)));
}

/* Its normal map leans it the way that u grows if `across`, and otherwise up its picture. */
static struct mesh *leaning_square(bool across, bool has_tangents)
{
	struct mesh *mesh = with_uvs(square(5), 1);

	/* No byte means exactly 0, so the mean of two does. */
	ADD_TEXTURE(mesh, NORMAL, 2, { across ? 204 : 127, across ? 127 : 204, 230, 255 },
		    { across ? 204 : 128, across ? 128 : 204, 230, 255 });
	if (has_tangents)
		FILL(mesh, tangents, { { 1, 0, 0 }, 1 }, { { 1, 0, 0 }, 1 }, { { 1, 0, 0 }, 1 },
		     { { 1, 0, 0 }, 1 });
	return mesh;
}

TEST(normal_maps_turn_with_mirrors_and_backs_with_or_without_tangents)
{
	/* Each placement's scale, and the signs of the leans that it gives in x and in y. */
	static const struct {
		struct vec3 scale;
		struct vec2 lean;
	} turns[] = {
		{ { 1, 1, 1 }, { 1, 1 } },    { { -1, 1, 1 }, { -1, 1 } },
		{ { 1, -1, 1 }, { 1, -1 } },  { { -1, 1, -1 }, { 1, -1 } },
		{ { 1, 1, -1 }, { -1, -1 } },
	};

	begin_in_the_dark();
	add_sun(2);
	for (int i = 0; i < 20; i++) {
		int column = i / 4, row = i % 4;
		struct mat4 matrix = mat4_scaling(turns[column].scale);

		matrix.m[0][3] = 15 * column - 30;
		matrix.m[1][3] = 15 * row - 30;
		add_matrix(matrix);
		add_mesh(leaning_square(row % 2, row / 2));
	}
	draw();
	for (int i = 0; i < 20; i++) {
		int column = i / 4, row = i % 4;
		struct vec2 lean = vec2_scale(turns[column].lean, LEAN);
		struct vec3 normal = { row % 2 ? lean.x : 0, row % 2 ? 0 : lean.y,
				       sqrt(1 - LEAN * LEAN) };

		expect_grey(15 * column - 30, 15 * row - 30,
			    shown(2 * reflected(1, 0, 0.5, normal, slanting)));
	}
}

TEST(a_mirrored_single_sided_part_keeps_its_front_and_its_light)
{
	begin_in_the_dark();
	add_sun(2);
	for (int i = 0; i < 4; i++) {
		struct mesh *mesh = square(5);
		struct mat4 matrix =
			mat4_scaling((struct vec3){ i % 2 ? -1 : 1, 1, i / 2 ? -1 : 1 });

		/* A faceted mesh pays these no heed. */
		FILL(mesh, normals, { 1, 0, 0 }, { 1, 0, 0 }, { 1, 0, 0 }, { 1, 0, 0 });
		mesh->faceted = finish_of(mesh)->single_sided = true;
		matrix.m[0][3] = 15 * i;
		add_matrix(matrix);
		add_mesh(mesh);
	}
	draw();
	for (int i = 0; i < 4; i++)
		expect_grey(15 * i, 0,
			    i / 2 ? 0 : shown(2 * reflected(1, 0, 0.5, facing, slanting)));
}

TEST(a_held_aspect_overrules_a_finish)
{
	struct mesh *mesh = square(20);

	begin_in_the_dark();
	add_sun(2);
	finish_of(mesh)->metallic = 1;
	mesh->finish->roughness = 0.2f;
	ADD(ROUGHNESS, .real = 0.6f);
	ADD(HOLD, .hold = { ELEMENT_ROUGHNESS, true });
	add_mesh(mesh);
	draw();
	expect_grey(0, 0, shown(2 * reflected(1, 1, 0.6, facing, slanting)));
}

/* 0.5, and as much more or less on the right and the left as `context` says. */
static struct vec3 ramp(const void *context, struct vec3 direction)
{
	double light = 0.5 + *(const double *)context * direction.x;

	return (struct vec3){ light, light, light };
}

static struct environment *begin_in_a_ramp(double slope)
{
	struct environment *environment = environment_create(ramp, &slope, ENVIRONMENT_COARSE);

	begin_in_the_dark();
	sketch.tables.environment = environment;
	sketch.tables.environment_intensity = 1;
	return environment;
}

static struct mesh *turned_square(float x)
{
	struct mesh *mesh = square(4);
	struct vec3f normal = { x, 0, sqrtf(1 - x * x) };

	FILL(mesh, normals, normal, normal, normal, normal);
	return mesh;
}

TEST(white_of_any_finish_gives_back_an_even_light_whole)
{
	struct environment *environment = begin_in_a_ramp(0);
	struct mesh *occluded = with_uvs(square(4), 1);

	for (int i = 0; i < 10; i++) {
		ADD(METALLIC, .real = (float)(i % 2));
		ADD(ROUGHNESS, .real = (float)i / 9);
		place(10 * i - 50, 0, turned_square((float)i / 10));
	}
	ADD_TEXTURE(occluded, OCCLUSION, 1, { 51, 255, 255, 255 });
	occluded->finish->occlusion_strength = 0.5f;
	place(0, 20, occluded);
	draw();
	for (int i = 0; i < 10; i++)
		expect_grey(10 * i - 50, 0, shown(0.5));
	expect_grey(0, 20, shown(0.5 * (1 + 0.5 * (0.2 - 1))));
	environment_destroy(environment);
}

TEST(a_mirror_shows_what_it_faces_and_a_matt_surface_the_mean)
{
	struct environment *environment = begin_in_a_ramp(0.4);

	ADD(ROUGHNESS, .real = 1);
	place(-20, 0, turned_square(-0.6f));
	ADD(METALLIC, .real = 1);
	ADD(ROUGHNESS, .real = 0);
	place(20, 0, turned_square(-0.6f));
	draw();
	/* The cosine-weighted mean of x over a hemisphere is two thirds of the normal's. */
	expect_grey(-20, 0, shown(0.5 - 0.4 * 0.6 * 2 / 3));
	expect_grey(20, 0, shown(0.5 - 0.4 * 2 * 0.6 * 0.8));
	environment_destroy(environment);
}

TEST(many_small_parts_keep_their_own_finishes)
{
	begin_in_the_dark();
	for (int i = 0; i < 100; i++) {
		struct mesh *mesh = square(3);
		float light = (float)i / 100;

		finish_of(mesh)->emissive = (struct vec3f){ light, light, light };
		place(i % 10 * 8 - 40, i / 10 * 8 - 40, mesh);
	}
	draw();
	for (int i = 0; i < 100; i++)
		expect_grey(i % 10 * 8 - 40, i / 10 * 8 - 40, shown(i / 100.0));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		EASEL_TEST(metal_and_roughness_follow_the_brdf),
		EASEL_TEST(a_classic_light_gives_pi_lux_and_each_shading_ignores_the_others_own),
		EASEL_TEST(a_spot_fades_with_distance_range_and_cone),
		EASEL_TEST(textures_multiply_their_factors_in_linear_light),
		EASEL_TEST(specular_glossiness_can_describe_a_metal),
		EASEL_TEST(bright_colours_are_compressed_towards_white),
		EASEL_TEST(normal_maps_turn_with_mirrors_and_backs_with_or_without_tangents),
		EASEL_TEST(a_mirrored_single_sided_part_keeps_its_front_and_its_light),
		EASEL_TEST(a_held_aspect_overrules_a_finish),
		EASEL_TEST(white_of_any_finish_gives_back_an_even_light_whole),
		EASEL_TEST(a_mirror_shows_what_it_faces_and_a_matt_surface_the_mean),
		EASEL_TEST(many_small_parts_keep_their_own_finishes),
	};

	return EASEL_RUN(tests);
}
