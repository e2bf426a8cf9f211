/* What each class puts in the store. */
#include "geom/facet.h"
#include "scene/draw-list.h"
#include "scene/scene.h"
#include "support/imported.h"
#include "support/measure.h"
#include "support/scripted.h"
#include "support/test.h"

#define BALL "sphere_modeller new: round; actor new: ball modeller=round;\n"

static const struct look *look_of(size_t index)
{
	assert_true(index < scripted.shown.count);
	return &scripted.shown.items[index].look;
}

static size_t structure_count(void)
{
	size_t count = 0;

	for (const struct structure *at = NULL; (at = store_next_older(scripted.store, at));)
		count++;
	return count;
}

TEST(a_shiny_sphere_has_512_triangles)
{
	run_script(
		"property new: chrome color=(0.7, 0.7, 0.9) ambient=0.1 diffuse=0.6 specular=0.9\n"
		"  specular_power=40.0 phong! surface! ;\n"
		"sphere_modeller new: globe resolution=4 ; actor new: sphere modeller=globe "
		"property=chrome ;");

	const struct paint *paint = &look_of(0)->front;

	assert_int_equal(scripted.triangles, 512);
	assert_rgba(paint->color, 0.7, 0.7, 0.9, 1);
	assert_int_equal(paint->shading, SHADING_PHONG);
	assert_near(paint->material.ambient, 0.1, 1e-6);
	assert_near(paint->material.diffuse, 0.6, 1e-6);
	assert_near(paint->material.specular, 0.9, 1e-6);
	assert_near(paint->material.specular_power, 40, 0);
}

TEST(every_property_message_reaches_the_look)
{
	run_script(BALL);
	assert_says(
		"ball ambient=0.1 ambient+0.1 diffuse=0.5 diffuse+-0.2 specular=0.9 specular+0.5 "
		"specular_power=5 specular_power+2 transparency=0.5 transparency+0.25 "
		"color=(0.1,0.2,0.3) "
		"color+(0.1,0,0) ambient_color=(0,1,0) ambient_color+(0.5,0,0) "
		"diffuse_color+(0,0,0.1) "
		"specular_color=(0,0,1) specular_color+(0,0.5,0) edge_color=\"#ff0000\" "
		"edge_color+(0,0,1) "
		"edge_visibility_on! gouraud!;",
		"ok");

	const struct look *look = look_of(0);
	struct material material = look->front.material;

	assert_vec3((struct vec3){ material.ambient, material.diffuse, material.specular }, 0.2,
		    0.3, 1);
	assert_near(material.specular_power, 7, 0);
	assert_rgba(look->front.color, 0.2, 0.2, 0.4, 0.75);
	assert_rgba(material.ambient_color.direct, 0.5, 1, 0, 1);
	assert_rgba(material.specular_color.direct, 0, 0.5, 1, 1);
	assert_rgba(look->edge_color, 1, 0, 1, 1);
	assert_int_equal(look->front.shading, SHADING_GOURAUD);
	assert_says("ball edge_visibility_off! wireframe! flat! interpolation?;", "ok \"flat\"");
	assert_false(look_of(0)->edges_visible);
	assert_int_equal(look_of(0)->front.style, STYLE_WIREFRAME);
	assert_says("ball points! interpolation=phong;", "ok");
	assert_int_equal(look_of(0)->front.style, STYLE_POINTS);
	assert_int_equal(look_of(0)->front.shading, SHADING_PHONG);
}

TEST(a_class_holds_the_defaults)
{
	run_script("property new: early; property ambient=0.3 wireframe!; property new: late "
		   "ambient=0.9;" BALL "ball property=early;");
	assert_says("early print: ([early ambient?], [late ambient?], [late representation?]);",
		    "ok (1, 0.9, \"wireframe\")");
	assert_int_equal(look_of(0)->front.style, STYLE_SURFACE);
	assert_says("early default! ambient?;", "ok 0.3");
	assert_int_equal(look_of(0)->front.style, STYLE_WIREFRAME);
}

TEST(a_shared_property_changes_all_its_actors_and_backs_can_differ)
{
	run_script(BALL "property new: p; property new: inside color=(0,0,1); ball property=p;"
			"actor new: b modeller=round property=p backface_property=inside;");
	assert_says("ball color=(1,0,0);", "ok");
	assert_rgba(look_of(0)->back.color, 1, 0, 0, 1);
	assert_rgba(look_of(1)->front.color, 1, 0, 0, 1);
	assert_rgba(look_of(1)->back.color, 0, 0, 1, 1);
	assert_says("p delete!;", "ok");
	assert_rgba(look_of(0)->front.color, 0.5, 0.5, 0.5, 1);
}

TEST(an_actor_scales_turns_about_y_x_z_and_then_moves)
{
	run_script(BALL
		   "ball origin=(1,0,0) scale=(2,1,1) orientation=(90,90,90) position=(0,0,5);");
	/* From the origin, (1,0,0) is doubled, and goes to -z, then +y, then -x. */
	assert_vec3(shown_point(0, 2, 0, 0), -1, 0, 5);
	assert_says("ball orientation=(0,0,90) rotate_x: 30 orientation?;", "ok (30, 0, 90)");
	assert_says("ball orientation=(0,90,0) origin=(0,0,0) scale=1 rotate_z: 90;", "ok");
	assert_vec3(shown_point(0, 0, 1, 0), 0, 0, 6);
}

TEST(a_parent_carries_and_hides_its_children)
{
	run_script(BALL "actor new: arm position=(1,0,0) orientation=(0,0,90); ball parent=arm "
			"position=(2,0,0);");
	assert_vec3(shown_point(0, 0, 0, 0), 1, 2, 0);
	assert_says("ball bounds?;", "ok (0, 2, 1, 3, -1, 1)");
	assert_says("arm visible=off;", "ok");
	assert_int_equal(scripted.shown.count, 0);
	assert_says("arm delete!;", "ok");
	assert_vec3(shown_point(0, 0, 0, 0), 2, 0, 0);
}

static double volume_of(const struct mesh *mesh)
{
	double sum = 0;

	for (size_t i = 0; i < mesh->primitive_count; i++) {
		struct vec3 cross = triangle_cross(mesh, i);

		for (size_t corner = 3 * i; corner < 3 * i + 3; corner++)
			assert_true(vec3_dot(cross,
					     vec3_widen(mesh->normals[mesh_index(mesh, corner)])) >
				    0);
		sum += vec3_dot(corner_position(mesh, 3 * i), cross) / 6;
	}
	return sum;
}

TEST(modellers_face_outward_and_have_the_size_of_their_formula)
{
	static const struct {
		const char *script;
		uint64_t triangles;
		double volume, area;
	} cases[] = {
		{ "sphere_modeller new: m", 8, 4.0 / 3, 6.9282 },
		{ "sphere_modeller new: m radius=2 resolution=7", 32768, 32 * M_PI / 3, 16 * M_PI },
		{ "cube_modeller new: m", 12, 1, 6 },
		{ "cube_modeller new: m vertices=(0,0,0, 2,0,0, 0,3,0, 2,3,0, 0,0,4, 2,0,4, 0,3,4, "
		  "2,3,4)",
		  12, 24, 52 },
		{ "cylinder_modeller new: m resolution=500 height=3", 1996, 3 * M_PI, 8 * M_PI },
		{ "cone_modeller new: m resolution=500 radius=3 height=4", 998, 12 * M_PI,
		  24 * M_PI },
		{ "plane_modeller new: m width=2 height=3 resolution=4", 32, 0, 6 },
		{ "display_data new: m points=(0,0,0, 2,1,0, 4,0,0, 2,3,0) polygons=(4, 1,2,3,4)",
		  2, 0, 4 },
		{ "display_triangle_strips new: m data_in=[display_data new: d points=(0,0,0, "
		  "1,0,0, 0,1,0, 1,1,0)"
		  " triangle_strips=(4, 1,2,3,4) polygons=(3, 1,2,3)]",
		  2, 0, 1 },
	};

	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		char *script = alloc_format("%s; actor new: a modeller=m;", cases[i].script);

		run_script(script);
		free(script);
		assert_int_equal(scripted.triangles, cases[i].triangles);
		assert_near(volume_of(scripted.shown.items[0].mesh), cases[i].volume,
			    cases[i].volume / 1000);
		assert_near(surface_area(scripted.shown.items[0].mesh), cases[i].area,
			    cases[i].area / 1000);
	}
}

TEST(a_modeller_follows_its_changes)
{
	run_script(BALL "display_data new: d points=(0,0,0, 1,0,0, 0,1,0) polygons=(3,1,2,3) "
			"scalars=(0,1,2);"
			"actor new: a modeller=[display_polygons new: m data_in=d];");
	assert_says("round resolution_cap=3 resolution=9 num_triangles?;", "ok 128");
	assert_says("d points+(1,1,0) scalars+0 polygons+(3,2,4,3);", "ok");
	assert_int_equal(scripted.triangles, 130);

	const struct rgba8 *colors = scripted.shown.items[1].mesh->colors;

	assert_memory_equal(&colors[0], &colors[3], sizeof(*colors));
	assert_true(colors[0].g < colors[1].g && colors[1].g < colors[2].g);
}

TEST(moving_and_recolouring_keep_one_batch)
{
	static struct tables tables;
	struct scene *scene = scene_create();

	run_script(
		BALL
		"ball color=(0,0,1); actor new: b modeller=round color=(1,0,0) position=(3,0,0);");

	int64_t root = world_root(scripted.world);
	struct network network = { scripted.store, &root, 1 };

	tables_init(&tables);
	assert_true(scene_update(scene, &network, &tables, &scripted.error));

	uint64_t grouping = scene_draw_list(scene)->grouping;

	assert_says("{ b color=(0,1,0); ball position=(0,1,0) }", "ok");
	assert_true(scene_update(scene, &network, &tables, &scripted.error));
	assert_int_equal(scene_draw_list(scene)->batches.count, 1);
	assert_int_equal(scene_draw_list(scene)->grouping, grouping);
	assert_vec3(vec3_widen(scene_draw_list(scene)->instances.items[1].color), 0, 1, 0);
	scene_destroy(scene);
}

static void load_machine(void)
{
	save_text("machine.mtl", "newmtl blue\nKd 0 0 1\n");
	save_text("machine.obj", "mtllib machine.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl blue\n"
				 "o door\nf 1 2 3\no Main valve\nf 1 3 2\n");
	run_script("reader new: file file=\"machine.obj\"; actor new: machine modeller=file;");
}

TEST(parts_are_recoloured_hidden_moved_and_put_back)
{
	load_machine();
	assert_says("file parts?;", "ok (\"door\", \"Main valve\")");
	assert_says("door color=(1,0,0) position=(0,0,2);", "ok");
	assert_rgba(look_of(0)->front.color, 1, 0, 0, 1);
	assert_true(look_of(0)->ignores_mesh_colors);
	assert_vec3(shown_point(0, 0, 0, 0), 0, 0, 2);
	assert_rgba(look_of(1)->front.color, 0, 0, 1, 1);

	assert_says("machine color=(0,1,0);", "ok");
	assert_rgba(look_of(0)->front.color, 1, 0, 0, 1);
	assert_rgba(look_of(1)->front.color, 0, 1, 0, 1);
	assert_says("{ machine default!; \"machine.Main valve\" off!; file.door default! }", "ok");
	assert_int_equal(scripted.shown.count, 1);
	assert_rgba(look_of(0)->front.color, 0, 0, 1, 1);
	assert_false(look_of(0)->ignores_mesh_colors);
	assert_says("door delete!;", "ok");
	assert_vec3(shown_point(0, 0, 0, 0), 0, 0, 0);
	assert_says("machine.dor on!;", "error 1:1: there is no object named \"machine.dor\"; the "
					"nearest is \"machine.door\"");
}

TEST(a_part_gives_its_bounds_in_the_world_and_in_its_file)
{
	save_text("shelf.obj",
		  "v 1 2 3\nv 2 2 3\nv 1 4 3\nv 9 9 9\no jar\nf 1 2 3\no rest\nf 1 2 4\n");
	run_script("reader new: file file=\"shelf.obj\"; actor new: shelf modeller=file scale=2;");
	assert_says(
		"{ reader new: fresh file=\"shelf.obj\"; fresh.jar file_bounds?; fresh delete! }",
		"ok (1, 2, 2, 4, 3, 3)");
	assert_says("jar bounds?;", "ok (2, 4, 4, 8, 6, 6)");
	assert_says("jar position=(10,0,0) bounds?;", "ok (22, 24, 4, 8, 6, 6)");
	assert_says("jar origin=(1,2,3) scale=3 bounds?;", "ok (22, 28, 4, 16, 6, 6)");
	assert_says("jar file_bounds?;", "ok (1, 2, 2, 4, 3, 3)");
	assert_says("rest bounds?;", "ok (2, 18, 4, 18, 6, 18)");
	assert_says("actor new: twin modeller=file;", "ok");
	assert_says("jar bounds?;", "ok (11, 28, 2, 16, 3, 6)");
}

TEST(a_reader_stands_its_model_on_any_axis)
{
	load_machine();
	assert_says("file up=minus_z;", "ok");
	assert_vec3(shown_point(0, 0, 0, -1), 0, 1, 0);
}

TEST(a_part_of_two_models_must_be_told_apart)
{
	load_machine();
	assert_says("reader new: spare file=\"machine.obj\";", "ok");
	assert_says("door off!;", "error 1:1: both file and spare have a part named \"door\"; say "
				  "which, as in \"spare.door\"");
	assert_says("spare.door off!;", "ok");
	assert_int_equal(scripted.shown.count, 2);
}

TEST(a_bad_file_leaves_the_model_and_a_good_one_keeps_the_edits)
{
	load_machine();
	assert_says("door color=(1,0,0);", "ok");

	size_t structures = structure_count();

	assert_non_null(strstr(say("file file=\"absent.obj\";"), "absent.obj"));
	assert_int_equal(scripted.triangles, 2);
	save_text("machine.obj",
		  "v 0 0 0\nv 1 0 0\nv 0 1 0\no door\nf 1 2 3\nf 1 3 2\no other\nf 1 2 3\n");
	assert_says("file file=\"machine.obj\";", "ok");
	assert_int_equal(scripted.triangles, 3);
	assert_rgba(look_of(0)->front.color, 1, 0, 0, 1);
	assert_int_equal(structure_count(), structures);
}

TEST(deleted_objects_leave_nothing_behind)
{
	load_machine();
	assert_says(
		"{ door color=(1,0,0); machine color=(1,1,0); actor new: child parent=machine }",
		"ok");
	assert_says("{ door delete!; file delete!; machine delete!; child delete! }", "ok");
	assert_int_equal(structure_count(), 1);
	assert_says("property instances?;", "ok ()");
}

TEST(a_scripts_lights_replace_the_hosts)
{
	static struct tables tables;

	run_script(BALL "light new: key position=(0,2,0) color=(1,0.5,0) intensity=0.5; renderer "
			"backlit=1 background=(0,0,1);");
	world_set_tables(scripted.world, &tables);
	assert_int_equal(look_of(0)->lights, 7U << (LIGHT_COUNT - 3));
	assert_vec3(tables.lights[LIGHT_COUNT - 3].direction, 0, -1, 0);
	assert_vec3(tables.lights[LIGHT_COUNT - 2].direction, 0, 1, 0);
	assert_rgba(tables.lights[LIGHT_COUNT - 2].color, 0.5, 0.25, 0, 1);
	assert_int_equal(tables.lights[LIGHT_COUNT - 1].type, LIGHT_AMBIENT);
	assert_rgba(tables.background, 0, 0, 1, 1);
	assert_says("key delete!;", "ok");
	assert_int_equal(world_setting(scripted.world)->light_count, 0);
}

TEST(the_camera_that_is_on_gives_the_view)
{
	run_script(BALL "camera new: side position=(5,1,0) focal_point=(1,1,0); camera new: top "
			"elevation=90;");

	const struct world_camera *camera = &world_setting(scripted.world)->camera;

	assert_vec3((struct vec3){ camera->azimuth, camera->elevation, camera->distance }, 90, 0,
		    4);
	assert_says("side azimuth: -90 position?;", "ok (1, 1, 4)");
	assert_says("top zoom: 2;", "ok");
	assert_true(isnan(camera->zoom));
	assert_says("top on!;", "ok");
	assert_vec3((struct vec3){ camera->azimuth, camera->elevation, camera->zoom }, 0, 90, 2);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_shiny_sphere_has_512_triangles),
		cmocka_unit_test(every_property_message_reaches_the_look),
		cmocka_unit_test(a_class_holds_the_defaults),
		cmocka_unit_test(a_shared_property_changes_all_its_actors_and_backs_can_differ),
		cmocka_unit_test(an_actor_scales_turns_about_y_x_z_and_then_moves),
		cmocka_unit_test(a_parent_carries_and_hides_its_children),
		cmocka_unit_test(modellers_face_outward_and_have_the_size_of_their_formula),
		cmocka_unit_test(a_modeller_follows_its_changes),
		cmocka_unit_test(moving_and_recolouring_keep_one_batch),
		cmocka_unit_test(parts_are_recoloured_hidden_moved_and_put_back),
		cmocka_unit_test(a_part_gives_its_bounds_in_the_world_and_in_its_file),
		cmocka_unit_test(a_reader_stands_its_model_on_any_axis),
		cmocka_unit_test(a_part_of_two_models_must_be_told_apart),
		cmocka_unit_test(a_bad_file_leaves_the_model_and_a_good_one_keeps_the_edits),
		cmocka_unit_test(deleted_objects_leave_nothing_behind),
		cmocka_unit_test(a_scripts_lights_replace_the_hosts),
		cmocka_unit_test(the_camera_that_is_on_gives_the_view),
	};

	return cmocka_run_group_tests(tests, program_setup, scripted_teardown);
}
