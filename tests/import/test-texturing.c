/* Images on OBJ and PLY models, and the rest of what MTL says. */
#include <sys/stat.h>

#include "base/png.h"
#include "css/aspects.h"
#include "scene/traverse.h"
#include "support/imported.h"
#include "support/test.h"

/* Two triangles that meet along x = 0, at 20 degrees, on different parts of the image. */
#define ROOF "v 0 0 0\nv 0 1 0\nv -1 0 -0.176327\nv 1 0 -0.176327\n"
#define MAPPED_ROOF ROOF "vt 0 0\nvt 0.25 1 0\nvt 0.5\nusemtl m\nf 1/1 2/2 3/1\nf 2/-1 1/-1 4/2\n"

static void save_image(const char *name, uint8_t grey)
{
	struct error error;

	assert_true(png_write(&(struct image){ 1, 1, &(struct rgba8){ grey, grey, grey, 255 } },
			      name, &error));
}

static const struct drawn *import_material(const char *statements)
{
	struct bytes bytes = { 0 };

	bytes_print(&bytes, "newmtl m\n%s\n", statements);
	save_bytes("a.mtl", &bytes);
	return must_import(save_text("a.obj", "mtllib a.mtl\n" MAPPED_ROOF))->drawn.items;
}

static struct rgba8 texel(const struct drawn *drawn, enum texture_role role)
{
	assert_non_null(drawn->mesh->finish);
	assert_non_null(drawn->mesh->finish->textures[role].bitmap);
	return drawn->mesh->finish->textures[role].bitmap->image.pixels[0];
}

static void assert_uv(struct uv uv, double u, double v)
{
	assert_near(uv.u, u, 1e-6);
	assert_near(uv.v, v, 1e-6);
}

TEST(corners_have_their_own_places_and_the_seam_is_not_a_crease)
{
	save_image("a.png", 7);

	const struct drawn *drawn = import_material("Kd 0.8 0.8 0.8\nmap_Kd a.png");

	assert_int_equal(texel(drawn, TEXTURE_BASE).r, 7);
	assert_rgba(drawn->attribute, 1, 1, 1, 1);
	assert_uv(drawn[0].uv[1], 0.25, 0);
	assert_uv(drawn[1].uv[0], 0.5, 1);
	assert_vec3(drawn[0].normal[1], 0, 0, 1);
	assert_vec3(drawn[1].normal[0], 0, 0, 1);
	assert_rgba(import_material("Kd 1 0.5 0\nmap_Kd a.png")->attribute, 1, 0.5, 0, 1);
}

TEST(an_image_is_found_however_its_name_is_written)
{
	static const char *const lines[] = {
		"map_Kd Maps/old wood.png",
		"map_Kd \"Maps/old wood.png\"",
		"map_Kd .\\Maps\\old wood.png  ",
		"MAP_KD maps/OLD WOOD.PNG",
		"map_Kd C:\\Users\\me\\maps\\old wood.png",
		"map_Kd /no/such/folder/Beside.png",
		"map_Kd beside.png # the front",
		"map_Kd -bm 0.5 -mm 0 1 -blendu off -s 1 1 1 -o 0 beside.png",
	};

	assert_int_equal(mkdir("Maps", 0700), 0);
	save_image("Maps/old wood.png", 9);
	save_image("beside.png", 9);
	for (size_t i = 0; i < ARRAY_LENGTH(lines); i++)
		assert_int_equal(texel(import_material(lines[i]), TEXTURE_BASE).r, 9);
}

TEST(an_image_that_cannot_be_had_is_a_warning_with_the_path_tried)
{
	static const char *const cases[][2] = {
		{ "map_Kd maps\\gone.png", "maps/gone.png: cannot open" },
		{ "map_Kd pipe.png", "pipe.png: not a regular file" },
		{ "map_Kd old.tga", "old.tga: the image is not" },
	};

	assert_int_equal(mkfifo("pipe.png", 0600), 0);
	write_text("old.tga", "not an image that can be decoded");
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		assert_null(import_material(cases[i][0])->mesh->finish);

		const struct outcome *outcome = program_run("info a.obj");

		assert_int_equal(outcome->status, 0);
		assert_non_null(strstr(outcome->err, cases[i][1]));
	}
}

TEST(a_map_may_be_scaled_moved_and_clamped)
{
	save_image("a.png", 7);

	const struct texture *texture =
		import_material("map_Kd -s 2 3 -clamp on -o 0.1 0.2 0 a.png")
			->mesh->finish->textures;
	const float(*m)[3] = texture->transform;

	/* The file's 0.5, 0.25 goes to its 1.1, 0.95. Our v is 1 less the file's. */
	assert_near(m[0][0] * 0.5 + m[0][1] * 0.75 + m[0][2], 1.1, 1e-6);
	assert_near(m[1][0] * 0.5 + m[1][1] * 0.75 + m[1][2], 0.05, 1e-6);
	assert_int_equal(texture->sampler.wrap_v, WRAP_CLAMP);
}

TEST(a_dissolve_map_becomes_alpha_and_an_emissive_one_glows)
{
	save_image("a.png", 7);
	save_image("mask.png", 100);

	const struct drawn *drawn =
		import_material("map_Kd a.png\nmap_d mask.png\nKe 0 0 0\nmap_Ke mask.png");

	assert_int_equal(texel(drawn, TEXTURE_BASE).r, 7);
	assert_int_equal(texel(drawn, TEXTURE_BASE).a, 100);
	assert_int_equal(drawn->mesh->finish->alpha_mode, ALPHA_BLEND);
	assert_int_equal(texel(drawn, TEXTURE_EMISSIVE).a, 255);
	assert_vec3(vec3_widen(drawn->mesh->finish->emissive), 1, 1, 1);
	assert_vec3(vec3_widen(import_material("Ke 1 0.5 0")->mesh->finish->emissive), 1, 0.214041,
		    0);
	assert_true(must_import("a.obj")->model.wants_pbr);
	import_material("Ke 0 0 0\nmap_Kd a.png");
	assert_false(must_import("a.obj")->model.wants_pbr);
}

static void note_material(void *context, const struct traversed_mesh *found)
{
	*(struct material *)context = found->attributes->aspects.front.material;
}

static struct material material_from(const char *statements)
{
	struct material inherited = material_default(), found;
	struct error error;

	inherited.ambient = 0.125F;
	import_material(statements);

	const struct imported *imported =
		try_import("a.obj", &(struct import_options){ .material = &inherited }, &error);

	assert_non_null(imported);
	assert_true(traverse_by_default(
		&(struct network){ imported->model.store, &imported->model.root, 1 }, note_material,
		&found, &error));
	return found;
}

TEST(highlights_follow_ks_and_ns_but_not_a_scanners_fillers)
{
	struct material shiny = material_from("Kd 1 0 0\nKs 0.5 0.25 0\nNs 270");

	assert_rgba(shiny.specular_color.direct, 0.5, 0.25, 0, 1);
	assert_near(shiny.specular, 0.9, 1e-6);
	assert_near(shiny.specular_power, 270, 0);
	assert_near(shiny.ambient, 0.125, 0);
	assert_near(material_from("Kd 1 1 1\nKs 1 1 1\nNs 0\nillum 2").specular, 0, 0);
	assert_near(material_from("Kd 1 1 1\nKs 1 1 1\nNs 50\nillum 1").specular, 0, 0);
	assert_rgba(import_material("Ns -1.#IND\nKd 1 0 0")->attribute, 1, 0, 0, 1);
}

TEST(a_renamed_library_and_a_lone_material_need_no_naming)
{
	save_image("a.png", 7);
	save_text("scan.mtl", "newmtl skin\nmap_Kd a.png\n");

	const struct drawn *drawn =
		must_import(save_text("scan.obj", "mtllib untitled.mtl\nv 0 0 0 1 0 0\n" ROOF
						  "vt 0 0\nf 1/1 3/1 4/1\n"))
			->drawn.items;

	assert_int_equal(texel(drawn, TEXTURE_BASE).r, 7);
	assert_null(drawn->mesh->colors);
}

#define PLY_START                                                                       \
	"comment TextureFile left side.png\ncomment TextureFile b.png\nelement vertex " \
	"4\nproperty float x\nproperty float y\nproperty float z\n"

TEST(ply_vertices_have_places_in_the_first_image)
{
	save_image("left side.png", 7);

	const struct drawn *drawn =
		must_import(save_text("a.ply",
				      "ply\nformat ascii 1.0\n" PLY_START
				      "property float s\nproperty float t\nelement face "
				      "1\nproperty list uchar int vertex_indices\nend_header\n"
				      "9 9 9 0 0\n0 0 0 0 0\n1 0 0 0.5 0.25\n0 1 0 1 1\n3 1 2 3\n"))
			->drawn.items;

	assert_int_equal(texel(drawn, TEXTURE_BASE).r, 7);
	assert_uv(drawn->uv[1], 0.5, 0.75);
}

TEST(ply_faces_have_their_own_places_and_images)
{
	struct bytes bytes = { 0 };

	save_image("left side.png", 7);
	save_image("b.png", 8);
	bytes_print(&bytes, "ply\nformat binary_little_endian 1.0\n" PLY_START
			    "element face 2\nproperty list uchar int vertex_indices\nproperty list "
			    "uchar float texcoord\nproperty int texnumber\nend_header\n");
	BYTES_PUT(&bytes, 'f', 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);
	for (int corners = 4; corners >= 3; corners--) {
		BYTES_PUT(&bytes, 'b', corners);
		bytes_put(&bytes, 'i', (const double[]){ 0, 1, 2, 3 }, (size_t)corners);
		BYTES_PUT(&bytes, 'b', 2 * corners);
		for (int i = 0; i < corners; i++)
			BYTES_PUT(&bytes, 'f', i / 4.0, corners / 8.0);
		BYTES_PUT(&bytes, 'i', corners - 3);
	}

	const struct drawn *drawn = must_import(save_bytes("a.ply", &bytes))->drawn.items;

	assert_int_equal(texel(&drawn[0], TEXTURE_BASE).r, 7);
	assert_uv(drawn[0].uv[2], 0.5, 0.625);
	assert_int_equal(texel(&drawn[2], TEXTURE_BASE).r, 8);
	assert_uv(drawn[2].uv[2], 0.75, 0.5);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(corners_have_their_own_places_and_the_seam_is_not_a_crease),
		cmocka_unit_test(an_image_is_found_however_its_name_is_written),
		cmocka_unit_test(an_image_that_cannot_be_had_is_a_warning_with_the_path_tried),
		cmocka_unit_test(a_map_may_be_scaled_moved_and_clamped),
		cmocka_unit_test(a_dissolve_map_becomes_alpha_and_an_emissive_one_glows),
		cmocka_unit_test(highlights_follow_ks_and_ns_but_not_a_scanners_fillers),
		cmocka_unit_test(a_renamed_library_and_a_lone_material_need_no_naming),
		cmocka_unit_test(ply_vertices_have_places_in_the_first_image),
		cmocka_unit_test(ply_faces_have_their_own_places_and_images),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
