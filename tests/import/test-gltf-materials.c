#include <stdio.h>

#include "support/draft.h"
#include "support/test.h"

#define RED ((struct rgba8){ 255, 0, 0, 255 })
/* One pixel, in base64. */
#define RED_PNG                                                                     \
	"iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/" \
	"pLvAAAAAElFTkSuQmCC"
#define ONE_IMAGE "'images':[{'bufferView':3}],'textures':[{'source':0}]"
#define TEXTURED "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}"

/* A triangle with TEXCOORD_0 and TEXCOORD_7, and a red image in view 3. */
static const char *save_material(const char *material, const char *members)
{
	draft_triangle();
	DRAFT_ACCESSOR('f', "VEC2", 0, 0, 1, 0, 0, 1);
	DRAFT_ACCESSOR('f', "VEC2", 7, 7, 8, 7, 7, NAN);
	draft_png(3, 2, RED);
	return draft_save("'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0,"
			  "'TEXCOORD_0':1,'TEXCOORD_7':2}}]}],'materials':[{%s}],%s",
			  material, members);
}

static const struct drawn *import_material(const char *material, const char *members)
{
	return must_import(save_material(material, members))->drawn.items;
}

static const struct finish *import_finish(const char *material)
{
	return import_material(material, ONE_IMAGE)->mesh->finish;
}

TEST(an_empty_material_has_the_defaults_of_the_specification)
{
	const struct drawn *drawn = import_material("", ONE_IMAGE);
	const struct finish *finish = drawn->mesh->finish;

	assert_rgba(drawn->attribute, 1, 1, 1, 1);
	assert_true(finish->metallic == 1 && finish->roughness == 1 && finish->single_sided);
	assert_int_equal(finish->alpha_mode, ALPHA_OPAQUE);
	assert_vec3(vec3_widen(finish->emissive), 0, 0, 0);
	assert_true(drawn->mesh->faceted);
	assert_null(drawn->mesh->uvs[0]);
}

TEST(each_texture_takes_its_role_and_an_image_is_decoded_once)
{
	const struct finish *finish = import_finish(
		"'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'metallicFactor':0.25,"
		"'roughnessFactor':7,'metallicRoughnessTexture':{'index':0}},'doubleSided':true,"
		"'normalTexture':{'index':0,'scale':-2},'emissiveTexture':{'index':0},"
		"'occlusionTexture':{'index':0,'strength':0.5},'emissiveFactor':[1,0.5,0],"
		"'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4}}");
	const struct bitmap *bitmap = finish->textures[TEXTURE_BASE].bitmap;

	assert_true(bitmap->image.width == 3 && bitmap->image.height == 2);
	assert_rgb8(bitmap->image.pixels[5], 255, 0, 0);
	for (int role = 0; role < TEXTURE_ROLE_COUNT; role++)
		assert_ptr_equal(finish->textures[role].bitmap, bitmap);
	assert_true(finish->metallic == 0.25F && finish->roughness == 1 && !finish->single_sided);
	assert_true(finish->normal_scale == -2 && finish->occlusion_strength == 0.5F);
	assert_vec3(vec3_widen(finish->emissive), 4, 2, 0);
}

TEST(textures_find_their_own_uvs_and_a_transform_may_choose_others)
{
	const struct mesh *mesh =
		import_material("'occlusionTexture':{'index':0},'normalTexture':{'index':0,"
				"'extensions':{'KHR_texture_transform':{'texCoord':7,"
				"'offset':[0.5,0.25],'scale':[2,3],'rotation':1.5707963267949}}}",
				ONE_IMAGE)
			->mesh;
	const struct texture *normal = &mesh->finish->textures[TEXTURE_NORMAL];
	const struct texture *occlusion = &mesh->finish->textures[TEXTURE_OCCLUSION];
	static const double turned[2][3] = { { 0, 3, 0.5 }, { -2, 0, 0.25 } };

	assert_true(mesh->uvs[occlusion->uv_set][1].u == 1 && mesh->uvs[normal->uv_set][1].u == 8);
	assert_true(mesh->uvs[normal->uv_set][2].v == 0);
	for (int i = 0; i < 6; i++)
		assert_near(normal->transform[i / 3][i % 3], turned[i / 3][i % 3], 1e-6);
}

TEST(samplers_follow_their_codes)
{
	static const struct {
		const char *json;
		struct sampler expected;
	} cases[] = {
		{ "", { .wrap_u = WRAP_REPEAT } },
		{ "'wrapS':33071,'wrapT':33648", { .wrap_u = WRAP_CLAMP, .wrap_v = WRAP_MIRROR } },
		{ "'magFilter':9728,'minFilter':9987", { .magnify = FILTER_NEAREST } },
		{ "'minFilter':9728", { .minify = FILTER_NEAREST, .mipmap = FILTER_NONE } },
		{ "'minFilter':9729", { .mipmap = FILTER_NONE } },
		{ "'minFilter':9984", { .minify = FILTER_NEAREST, .mipmap = FILTER_NEAREST } },
		{ "'minFilter':9985", { .mipmap = FILTER_NEAREST } },
		{ "'minFilter':9986", { .minify = FILTER_NEAREST } },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		char members[256];

		snprintf(members, sizeof(members),
			 "'images':[{'bufferView':3}],'textures':[{'source':0,'sampler':0}],"
			 "'samplers':[{%s}]",
			 cases[i].json);
		assert_memory_equal(
			&import_material(TEXTURED, members)->mesh->finish->textures[0].sampler,
			&cases[i].expected, sizeof(struct sampler));
	}
}

TEST(classic_shading_takes_a_factor_with_no_gamma_step)
{
	const char *path = save_material(
		"'pbrMetallicRoughness':{'baseColorFactor':[0.25,0.5,1,1]}", "'textures':[]");
	struct error error;
	const struct imported *imported =
		try_import(path, &(struct import_options){ .is_classic = true }, &error);

	assert_non_null(imported);
	assert_rgba(imported->drawn.items[0].attribute, 0.25, 0.5, 1, 1);
}

TEST(a_mask_keeps_its_alpha_for_the_cutoff)
{
	const struct drawn *drawn =
		import_material("'alphaMode':'MASK','alphaCutoff':0.75,"
				"'pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0.25]}",
				ONE_IMAGE);

	assert_rgba(drawn->attribute, 1, 1, 1, 1);
	assert_int_equal(drawn->mesh->finish->alpha_mode, ALPHA_MASK);
	assert_true(drawn->mesh->finish->alpha == 0.25F);
	assert_true(drawn->mesh->finish->alpha_cutoff == 0.75F);
}

TEST(specular_and_gloss_replace_the_fallback)
{
	const struct drawn *drawn = import_material(
		TEXTURED
		",'extensions':{'KHR_materials_pbrSpecularGlossiness':{"
		"'diffuseFactor':[0,1,0,1],'specularFactor':[0.5,0,0],'glossinessFactor':0.5}}",
		ONE_IMAGE);
	const struct finish *finish = drawn->mesh->finish;

	assert_rgba(drawn->attribute, 0, 1, 0, 1);
	assert_true(finish->is_glossy && finish->glossiness == 0.5F);
	assert_vec3(vec3_widen(finish->specular), 0.5, 0, 0);
	assert_null(finish->textures[TEXTURE_BASE].bitmap);
}

TEST(glass_does_not_hide_what_is_behind_it)
{
	assert_rgba(import_material("'pbrMetallicRoughness':{'metallicFactor':0},'extensions':{"
				    "'KHR_materials_transmission':{'transmissionFactor':1}}",
				    ONE_IMAGE)
			    ->attribute,
		    1, 1, 1, 0.25);
}

TEST(images_come_from_files_and_data_and_webp_is_preferred)
{
	static const char *const cases[] = {
		"'images':[{'uri':'dr%61ft.png'}],'textures':[{'source':0}]",
		"'images':[{'uri':'absent'},{'bufferView':3}],'textures':[{'source':0,"
		"'extensions':{'EXT_texture_webp':{'source':1}}}]",
		"'textures':[{'source':0}],'images':[{'uri':'data:image/png;base64," RED_PNG "'}]",
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		const struct finish *finish = import_material(TEXTURED, cases[i])->mesh->finish;

		assert_rgb8(finish->textures[TEXTURE_BASE].bitmap->image.pixels[0], 255, 0, 0);
	}
}

TEST(a_texture_that_cannot_be_had_is_one_warning_and_the_model_shows)
{
	static const char *const cases[][2] = {
		{ "'images':[{'uri':'maps/lost.png'}],'textures':[{'source':0}]",
		  "maps/lost.png: cannot open" },
		{ "'images':[{'uri':'.'}],'textures':[{'source':0}]", "not a regular file" },
		{ "'images':[{'uri':'scheme://a.png'}],'textures':[{'source':0}]",
		  "images[0]: \"scheme://a.png\" is neither" },
		{ "'images':[{'bufferView':0}],'textures':[{'source':0}]",
		  "images[0]: the image is not PNG, JPEG, WebP" },
		{ "'textures':[{}]", "textures[0]: \"source\" is missing" },
		{ "'textures':[]", "index 0 is out of range: there are 0 textures" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		const struct outcome *outcome =
			program_run("info %s", save_material(TEXTURED, cases[i][0]));

		assert_int_equal(outcome->status, 0);
		assert_non_null(strstr(outcome->err, cases[i][1]));
		assert_int_equal(strcspn(outcome->err, "\n") + 1, strlen(outcome->err));
		assert_null(must_import("a.glb")->drawn.items[0].mesh->finish->textures[0].bitmap);
	}
}

TEST(a_missing_buffer_is_an_error_even_if_an_image_meets_it_first)
{
	const struct outcome *outcome =
		program_run("info %s", save_material(TEXTURED, ONE_IMAGE
						     ",'buffers':[{'uri':'lost','byteLength':9}]"));

	assert_int_equal(outcome->status, 1);
	assert_null(strstr(outcome->err, "warning"));
}

TEST(optional_extensions_that_are_ignored_share_one_line)
{
	const struct outcome *outcome = program_run(
		"info %s",
		save_material("", "'extensionsUsed':['A_b','KHR_materials_unlit','C_d']"));

	assert_int_equal(outcome->status, 0);
	assert_string_equal(outcome->err,
			    "vitrine: a.glb: shown without these optional extensions: A_b, C_d\n");
}

TEST(vertex_alpha_and_tangents_follow_the_vertices_that_are_kept)
{
	DRAFT_ACCESSOR('f', "VEC3", 9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0);
	DRAFT_ACCESSOR('f', "VEC4", 0, 0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0.2, 0, 0, 1, -1);
	DRAFT_ACCESSOR('h', "SCALAR", 3, 1, 2);
	draft_png(1, 1, RED);

	const struct mesh *mesh =
		must_import(draft_save("'meshes':[{'primitives':[{'material':0,'indices':2,"
				       "'attributes':{'POSITION':0,'NORMAL':0,'TANGENT':1,"
				       "'COLOR_0':1}}]}],"
				       "'materials':[{'normalTexture':{'index':0}}]," ONE_IMAGE))
			->drawn.items[0]
			.mesh;

	assert_true(mesh->tangents[mesh->indices[0]].sign == -1);
	assert_int_equal(mesh->colors[mesh->indices[2]].a, 51);
	assert_rgb8(mesh->colors[mesh->indices[2]], 0, 255, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_empty_material_has_the_defaults_of_the_specification),
		cmocka_unit_test(each_texture_takes_its_role_and_an_image_is_decoded_once),
		cmocka_unit_test(textures_find_their_own_uvs_and_a_transform_may_choose_others),
		cmocka_unit_test(samplers_follow_their_codes),
		cmocka_unit_test(classic_shading_takes_a_factor_with_no_gamma_step),
		cmocka_unit_test(a_mask_keeps_its_alpha_for_the_cutoff),
		cmocka_unit_test(specular_and_gloss_replace_the_fallback),
		cmocka_unit_test(glass_does_not_hide_what_is_behind_it),
		cmocka_unit_test(images_come_from_files_and_data_and_webp_is_preferred),
		cmocka_unit_test(a_texture_that_cannot_be_had_is_one_warning_and_the_model_shows),
		cmocka_unit_test(a_missing_buffer_is_an_error_even_if_an_image_meets_it_first),
		cmocka_unit_test(optional_extensions_that_are_ignored_share_one_line),
		cmocka_unit_test(vertex_alpha_and_tangents_follow_the_vertices_that_are_kept),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
