#include "base/png.h"
#include "support/imported.h"
#include "support/test.h"
#include "support/zipped.h"

#define ROOT ZIPPED_PART("3D/3dmodel.model")
#define VERTICES                                                                               \
	"<vertices><vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/><vertex x='1' y='2' " \
	"z='0'/><vertex x=' 0 ' y='2e0' z='+0.'/></vertices>"
#define MESH(triangles) "<mesh>" VERTICES "<triangles>" triangles "</triangles></mesh>"
#define FIRST(more) "<triangle v1='0' v2='1' v3='2' " more "/>"
#define SECOND(more) "<triangle v1='0' v2='2' v3='3' " more "/>"
#define OBJECT(attributes, body) "<object " attributes ">" body "</object>"
#define COMPONENTS(list) "<components>" list "</components>"
#define MODEL(attributes, resources, items)                                                    \
	"<model " attributes "><resources>" resources "</resources><build>" items "</build></" \
	"model>"
#define ITEM "<item objectid='1'/>"
#define TRIANGLE OBJECT("id='1'", MESH(FIRST("")))

static const char *save_package(struct bytes *bundle)
{
	struct bytes package = { 0 };

	package.data.items =
		zip_bundle(bundle->data.items, bundle->data.count, &package.data.count);
	save_bytes("a.bundle", bundle);
	return save_bytes("a.3mf", &package);
}

static const char *save_parts(const char *parts)
{
	struct bytes bundle = { 0 };

	bytes_print(&bundle, "%s", parts);
	return save_package(&bundle);
}

TEST(items_place_components_in_millimetres_with_z_up)
{
	const struct imported *model = must_import(save_parts(ROOT MODEL(
		"unit='inch'",
		OBJECT("id='5' name='tooth &amp; nail'",
		       MESH(FIRST(""))) OBJECT("id='9' name='unused'", MESH(FIRST("")))
			OBJECT("id='1' name='gear'",
			       COMPONENTS("<component objectid='5'/><component objectid='5' "
					  "transform='0 1 0 -1 0 0 0 0 1 10 0 0'/>")),
		"<item objectid='1' transform='1 0 0 0 1 0 0 0 1 0 0 2'/>")));

	assert_counts(model, 2, 0, 0);
	assert_vec3(model->drawn.items[0].at[2], 25.4, 50.8, 50.8);
	assert_vec3(model->drawn.items[1].at[2], 8 * 25.4, 25.4, 50.8);
	assert_ptr_equal(model->drawn.items[0].mesh, model->drawn.items[1].mesh);
	assert_string_equal(model->parts, "gear(tooth & nail()tooth & nail())");
	assert_int_equal(model->model.up, UP_Z);
}

#define SPREAD                                                                                   \
	ZIPPED_PART("_rels/.rels")                                                               \
	"<Relationships><Relationship Target='/t.png' Type='a/thumbnail'/><Relationship "        \
	"Target='/My%20Root.model' Type='a/3dmodel'/></Relationships>" ZIPPED_PART(              \
		"my root.model")                                                                 \
		MODEL("xmlns:p='a/production/' requiredextensions='p'",                          \
		      OBJECT("id='1'",                                                           \
			     COMPONENTS(                                                         \
				     "<component p:path='/3D/Objects/a.model' objectid='1'/>")), \
		      ITEM)

TEST(meshes_may_be_in_other_parts_and_a_missing_one_is_named)
{
	const struct imported *model = must_import(save_parts(
		SPREAD ZIPPED_PART("3D/Objects/a.model") MODEL("unit='centimeter'", TRIANGLE, "")));

	assert_counts(model, 1, 0, 0);
	assert_vec3(model->bounds.max, 10, 20, 0);
	assert_refused(save_parts(SPREAD),
		       "a.3mf: 3D/Objects/a.model: the package has no such part");
}

#define COLORS                                                       \
	"<basematerials id='2'><base displaycolor='#FF0000'/><base " \
	"displaycolor='#0000FF33'/></basematerials>"                 \
	"<m:colorgroup id='3'><m:color color='#00ff00'/><m:color "   \
	"color='#102030FF'/></m:colorgroup>"

TEST(triangles_take_the_objects_colour_or_their_own)
{
	const struct imported *model = must_import(save_parts(
		ROOT MODEL("",
			   COLORS OBJECT("id='1' pid='2' pindex='1'",
					 MESH(FIRST("") SECOND("pid='3' p1='0' p2='1'"))),
			   ITEM)));

	assert_rgba(model->drawn.items[0].attribute, 0, 0, 1, 0.2);
	assert_null(model->drawn.items[0].mesh->colors);
	assert_rgb8(model->drawn.items[1].color[0], 0, 255, 0);
	assert_rgb8(model->drawn.items[1].color[1], 0x10, 0x20, 0x30);
	assert_rgb8(model->drawn.items[1].color[2], 0, 255, 0);
	assert_near(model->drawn.items[1].attribute.a, 1, 0);
}

TEST(mixtures_and_layers_become_colours)
{
	const struct imported *model = must_import(save_parts(ROOT MODEL(
		"",
		COLORS "<m:compositematerials id='4' matid='2' matindices='0 1'><m:composite "
		       "values='0.4 0.1'/></m:compositematerials>"
		       "<m:multiproperties id='5' pids='3 3' blendmethods='multiply'><m:multi "
		       "pindices='0 1'/></m:multiproperties>" OBJECT(
			       "id='1'", MESH(FIRST("pid='4' p1='0'") SECOND("pid='5' p1='0'"))),
		ITEM)));

	assert_rgb8(model->drawn.items[0].color[0], 204, 0, 51);
	assert_rgb8(model->drawn.items[1].color[0], 0, 0x20, 0);
}

#define TEXTURED                                                                                  \
	ROOT MODEL("",                                                                            \
		   "<m:texture2d id='2' path='/3D/t.png' tilestyleu='mirror'/><m:texture2dgroup " \
		   "id='3' texid='2'><m:tex2coord u='0' v='0'/><m:tex2coord u='0.5' "             \
		   "v='0.25'/></m:texture2dgroup>" OBJECT(                                        \
			   "id='1'", MESH(FIRST("pid='3' p1='0' p2='1' p3='0'"))),                \
		   ITEM)

TEST(a_texture_comes_from_the_package_and_may_be_missing)
{
	struct bytes bundle = { 0 };
	size_t size;
	char *png = png_encode(&(struct image){ 1, 1, &(struct rgba8){ 1, 2, 3, 255 } }, &size);

	bytes_print(&bundle, TEXTURED ZIPPED_PART("3D/t.png"));
	ARRAY_APPEND(&bundle.data, png, size);
	free(png);

	const struct drawn *drawn = must_import(save_package(&bundle))->drawn.items;
	const struct texture *texture = &drawn->mesh->finish->textures[TEXTURE_BASE];

	assert_rgb8(texture->bitmap->image.pixels[0], 1, 2, 3);
	assert_int_equal(texture->sampler.wrap_u, WRAP_MIRROR);
	assert_near(drawn->uv[1].u, 0.5, 0);
	assert_near(drawn->uv[1].v, 0.75, 0);
	assert_counts(must_import(save_parts(TEXTURED)), 1, 0, 0);
}

TEST(beams_are_lines)
{
	assert_counts(must_import(save_parts(ROOT MODEL(
			      "",
			      OBJECT("id='1'", "<mesh>" VERTICES
					       "<b:beams><b:beam v1='0' v2='3'/></b:beams></mesh>"),
			      ITEM))),
		      0, 1, 0);
}

/* A model, and two more parts, each with its name. */
static const struct imported *import_project(const char *model, const char *objects,
					     const char *filaments)
{
	char *parts = alloc_format(ROOT "%s%s%s", model, objects, filaments);
	const char *path = save_parts(parts);

	free(parts);
	return must_import(path);
}

#define PRUSA_OBJECTS ZIPPED_PART("Metadata/Slic3r_PE_model.config")
#define PRUSA_FILAMENTS ZIPPED_PART("Metadata/Slic3r_PE.config")
#define BAMBU_OBJECTS ZIPPED_PART("Metadata/model_settings.config")
#define BAMBU_FILAMENTS ZIPPED_PART("Metadata/project_settings.config")

TEST(prusa_slicers_volumes_are_parts_and_its_modifiers_are_left_out)
{
	const struct imported *model = import_project(
		MODEL("", OBJECT("id='1'", MESH(FIRST("") SECOND(""))), ITEM),
		PRUSA_OBJECTS "<config><object id='1'><metadata key='name' value='boat'/>"
			      "<volume firstid='0' lastid='0'>"
			      "<metadata key='volume_type' value='ParameterModifier'/></volume>"
			      "<volume firstid='1' lastid='1'><metadata key='name' value='hull'/>"
			      "<metadata key='extruder' value='2'/></volume></object></config>",
		PRUSA_FILAMENTS
		"; extruder_colour = \"\";\"\"\n; filament_colour = #FF0000;#00FF00\n");

	assert_counts(model, 1, 0, 0);
	assert_vec3(model->drawn.items[0].at[2], 0, 2, 0);
	assert_rgba(model->drawn.items[0].attribute, 0, 1, 0, 1);
	assert_string_equal(model->parts, "boat(hull())");
}

#define TWO_OBJECTS OBJECT("id='2'", MESH(FIRST(""))) OBJECT("id='3'", MESH(SECOND("")))
#define BOTH OBJECT("id='1'", COMPONENTS("<component objectid='2'/><component objectid='3'/>"))

TEST(bambu_studios_parts_have_names_and_filaments)
{
	const struct imported *model = import_project(
		MODEL("", TWO_OBJECTS BOTH, ITEM),
		BAMBU_OBJECTS "<config><object id='1'><metadata key='name' value='box'/>"
			      "<metadata key='extruder' value='2'/>"
			      "<part id='2' subtype='normal_part'>"
			      "<metadata key='name' value='lid'/></part>"
			      "<part id='3' subtype='negative_part'/></object></config>",
		BAMBU_FILAMENTS "{\"filament_colour\": [\n\"#FF0000\",\n\"#0000FF\"\n]}");

	assert_counts(model, 1, 0, 0);
	assert_rgba(model->drawn.items[0].attribute, 0, 0, 1, 1);
	assert_string_equal(model->parts, "box(lid())");
}

TEST(a_painted_triangle_has_the_filament_that_covers_most_of_it)
{
	static const struct {
		const char *paint;
		int red;
	} cases[] = {
		{ "paint_color='8'", 2 },	   { "slic3rpe:mmu_segmentation='1C'", 4 },
		{ "paint_color='0C80C03'", 3 },	   /* Quarters: bare, 3, 2 and 3. */
		{ "paint_color='80C0C0C031'", 2 }, /* Three eighths of 3, and a half of 2. */
		{ "paint_color='5C'", 1 },	   /* There is no such filament. */
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		char *text = alloc_format(
			MODEL("", OBJECT("id='1'", MESH(FIRST("") SECOND("%s"))), ITEM),
			cases[i].paint);
		const struct mesh *mesh =
			import_project(text, "",
				       PRUSA_FILAMENTS
				       "; filament_colour = #010000;#020000;#030000;#040000")
				->drawn.items[0]
				.mesh;

		assert_int_equal(mesh->facet_colors[0].r, 1);
		assert_int_equal(mesh->facet_colors[1].r, cases[i].red);
		free(text);
	}
}

#define IN_ROOT "a.3mf: 3D/3dmodel.model:"

TEST(a_fault_names_part_line_and_column)
{
	static const char *const cases[][2] = {
		{ ZIPPED_PART("notes.txt"), IN_ROOT " the package has no such part" },
		{ ROOT "<html/>", IN_ROOT "1:1: expected <model>" },
		{ ROOT "<model>\n<a></b>", IN_ROOT "2:6: bad XML: mismatched tag" },
		{ ROOT "<model>", IN_ROOT "1:8: bad XML" },
		{ ROOT "<!DOCTYPE m [\n<!ENTITY a 'b'>]><model/>",
		  IN_ROOT "2:12: the entity \"a\" may not" },
		{ ROOT "<model unit='cubit'/>", IN_ROOT "1:1: \"cubit\" is not a unit" },
		{ ROOT "<model xmlns:s='a/securecontent/1' requiredextensions='s'/>",
		  IN_ROOT "1:1: the extension a/securecontent/1 is required" },
		{ ROOT "<model><object id='1'>\n<vertex x='1,5'/>",
		  IN_ROOT "2:1: expected a number for x, but found \"1,5\"" },
		{ ROOT "<model><object id='1'>\n<vertex x='1'/>",
		  IN_ROOT "2:1: <vertex> lacks the attribute y" },
		{ ROOT "<model><object id='1'>\n" FIRST(""),
		  IN_ROOT "2:1: vertex index 0 is out of range" },
		{ ROOT "<model>" COLORS "<object id='1'>" VERTICES "\n" FIRST("pid='2' p1='2'"),
		  IN_ROOT "2:1: property 2 is out of range" },
		{ ROOT MODEL("", "", ITEM), IN_ROOT " object 1 is placed, but is not there" },
		{ ROOT MODEL("", OBJECT("id='1'", COMPONENTS("<component objectid='1'/>")), ITEM),
		  IN_ROOT " object 1 is a component of itself" },
		{ ROOT MODEL("", TRIANGLE, ""), "a.3mf: there is no geometry" },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
		assert_refused(save_parts(cases[i][0]), cases[i][1]);
	assert_refused(save_text("a.3mf", "solid\n"), "a.3mf: the file is not a whole ZIP package");
}

static const char *save_claiming(uint32_t size)
{
	static const char bundle[] = ROOT MODEL("", TRIANGLE, ITEM);
	const size_t size_in_directory = 24;
	struct bytes package = { 0 };

	package.data.items =
		zip_bundle((const uint8_t *)bundle, strlen(bundle), &package.data.count);

	uint8_t *entry = memmem(package.data.items, package.data.count, "PK\1\2", 4);

	assert_non_null(entry);
	for (size_t i = 0; i < 4; i++)
		entry[size_in_directory + i] = (uint8_t)(size >> 8 * i);
	return save_bytes("a.3mf", &package);
}

TEST(expansion_is_limited_whatever_the_package_claims)
{
	assert_refused(save_claiming(100 << 20),
		       IN_ROOT " the package expands to more than 64 MiB");
	assert_refused(save_claiming(10), IN_ROOT " the part is longer than the package says");
}

static const char *save_chain(int length, int branches)
{
	struct bytes bundle = { 0 };

	bytes_print(&bundle, ROOT "<model>" TRIANGLE);
	for (int i = 1; i < length; i++) {
		bytes_print(&bundle, "<object id='%d'>", i + 1);
		for (int branch = 0; branch < branches; branch++)
			bytes_print(&bundle, "<component objectid='%d'/>", i);
		bytes_print(&bundle, "</object>");
	}
	bytes_print(&bundle, "<item objectid='%d'/></model>", length);
	return save_package(&bundle);
}

TEST(nesting_and_placements_are_limited)
{
	struct bytes bundle = { 0 };
	struct error error;

	assert_counts(must_import(save_chain(256, 1)), 1, 0, 0);
	assert_refused(save_chain(257, 1), IN_ROOT " object 1 lies more than 256 components deep");
	assert_null(try_import(save_chain(40, 2), &(struct import_options){ 0 }, &error));
	assert_non_null(strstr(error.message, "limit"));

	bytes_print(&bundle, ROOT);
	for (int i = 0; i < 300; i++)
		bytes_print(&bundle, "<model>\n");
	assert_refused(save_package(&bundle), IN_ROOT "257:1: elements lie more than 256 deep");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(items_place_components_in_millimetres_with_z_up),
		cmocka_unit_test(meshes_may_be_in_other_parts_and_a_missing_one_is_named),
		cmocka_unit_test(triangles_take_the_objects_colour_or_their_own),
		cmocka_unit_test(mixtures_and_layers_become_colours),
		cmocka_unit_test(a_texture_comes_from_the_package_and_may_be_missing),
		cmocka_unit_test(beams_are_lines),
		cmocka_unit_test(prusa_slicers_volumes_are_parts_and_its_modifiers_are_left_out),
		cmocka_unit_test(bambu_studios_parts_have_names_and_filaments),
		cmocka_unit_test(a_painted_triangle_has_the_filament_that_covers_most_of_it),
		cmocka_unit_test(a_fault_names_part_line_and_column),
		cmocka_unit_test(expansion_is_limited_whatever_the_package_claims),
		cmocka_unit_test(nesting_and_placements_are_limited),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
