/* The formats that go through Assimp, and the child process that it runs in. */
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/library.h"
#include "base/png.h"
#include "import/assimp/child.h"
#include "import/assimp/foreign.h"
#include "support/imported.h"
#include "support/platform.h"
#include "support/test.h"

static const char *save_collada(const char *up, const char *diffuse, const char *image)
{
	struct bytes bytes = { 0 };

	bytes_print(
		&bytes,
		"<?xml version='1.0'?><COLLADA version='1.4.1'><asset><up_axis>%s</up_axis></asset>"
		"<library_images><image "
		"id='image'><init_from>%s</init_from></image></library_images>"
		"<library_effects><effect id='effect'><profile_COMMON><technique "
		"sid='t'><lambert><diffuse>%s</diffuse></lambert></technique></profile_COMMON></"
		"effect></library_effects>"
		"<library_materials><material id='paint'><instance_effect "
		"url='#effect'/></material></library_materials>",
		up, image, diffuse);
	bytes_print(&bytes,
		    "<library_geometries><geometry id='shape'><mesh><source id='p'><float_array "
		    "id='a' count='9'>0 0 0 1 0 0 0 2 3</float_array>"
		    "<technique_common><accessor source='#a' count='3' stride='3'><param name='X' "
		    "type='float'/><param name='Y' type='float'/><param name='Z' "
		    "type='float'/></accessor></technique_common></source>"
		    "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
		    "<triangles count='1' material='m'><input semantic='VERTEX' source='#v' "
		    "offset='0'/><input semantic='TEXCOORD' source='#p' offset='0'/><p>0 1 "
		    "2</p></triangles></mesh></geometry></library_geometries>"
		    "<library_visual_scenes><visual_scene id='yard' name='yard'><node id='n1' "
		    "name='sail'><instance_geometry url='#shape'><bind_material><technique_common>"
		    "<instance_material symbol='m' "
		    "target='#paint'/></technique_common></bind_material></instance_geometry></"
		    "node></visual_scene></library_visual_scenes>"
		    "<scene><instance_visual_scene url='#yard'/></scene></COLLADA>");
	return save_bytes("a.DAE", &bytes);
}

#define ORANGE "<color>1 0.5 0 1</color>"
#define PICTURE "<texture texture='image' texcoord='uv'/>"

TEST(a_model_keeps_its_coordinates_colours_and_names)
{
	const struct imported *model = must_import(save_collada("Z_UP", ORANGE, "a.png"));

	assert_counts(model, 1, 0, 0);
	assert_vec3(model->bounds.max, 1, 2, 3);
	assert_int_equal(model->model.up, UP_Z);
	assert_rgba(model->drawn.items[0].attribute, 1, 0.5, 0, 1);
	assert_near(model->drawn.items[0].mesh->finish->metallic, 0, 0);
	assert_string_equal(model->parts, "yard(sail())");
	assert_int_equal(must_import(save_collada("Y_UP", ORANGE, "a.png"))->model.up, UP_Y);
}

TEST(an_image_from_another_machine_is_found_beside_the_model)
{
	struct error error;

	assert_true(png_write(&(struct image){ 1, 1, &(struct rgba8){ 1, 2, 3, 255 } },
			      "old wood.png", &error));

	const struct finish *finish =
		must_import(save_collada("Y_UP", PICTURE, "C:\\maps\\Old Wood.png"))
			->drawn.items[0]
			.mesh->finish;

	assert_non_null(finish->textures[TEXTURE_BASE].bitmap);
	assert_rgb8(finish->textures[TEXTURE_BASE].bitmap->image.pixels[0], 1, 2, 3);
}

static struct child convert(const char *path, uint64_t max_bytes)
{
	struct child child = { open("/dev/null", O_WRONLY | O_CLOEXEC), max_bytes,
			       .max_seconds = 30 };
	char helper[PATH_MAX];
	struct error error;

	assert_true(library_find_helper("vitrine-assimp", helper, &error));
	assert_true(child_run(&child, (const char *const[]){ helper, path, NULL }, &error));
	close(child.output);
	return child;
}

/* Opening the pipe would wait for a writer until the time ran out. */
TEST(assimp_opens_only_regular_files)
{
	assert_int_equal(mkfifo("pipe.mtl", 0600), 0);
	save_text("a.obj", "mtllib pipe.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");

	struct child child = convert("a.obj", 2000U << 20);

	assert_non_null(strstr(child.report, FOREIGN_DONE));
}

/* Each node places the one before it twice, and Assimp makes a copy for each placement. */
static struct child convert_nest(int depth)
{
	struct bytes bytes = { 0 };

	bytes_print(&bytes, "<COLLADA version='1.4.1'><library_nodes><node id='n0'/>");
	for (int i = 0; i < depth; i++)
		bytes_print(&bytes,
			    "<node id='n%d'><instance_node url='#n%d'/>"
			    "<instance_node url='#n%d'/></node>",
			    i + 1, i, i);
	bytes_print(&bytes,
		    "</library_nodes><library_visual_scenes><visual_scene id='s'>"
		    "<node><instance_node url='#n%d'/></node></visual_scene>"
		    "</library_visual_scenes>"
		    "<scene><instance_visual_scene url='#s'/></scene></COLLADA>",
		    depth);
	return convert(save_bytes("nest.dae", &bytes), 128U << 20);
}

TEST(a_small_file_that_asks_for_vast_memory_meets_the_limit)
{
	if (is_under_qemu_user())
		skip();

	struct child shallow = convert_nest(3), deep = convert_nest(40);

	assert_string_equal(shallow.report, "there is no geometry in the file\n");
	assert_non_null(strstr(deep.report, "bad_alloc"));
}

TEST(a_file_of_another_kind_is_refused_by_name)
{
	assert_refused(save_text("a.fbx", "A letter, not a model.\n"),
		       "a.fbx: Assimp cannot read it: ");
}

static bool run_shell(struct child *child, const char *script, struct error *error)
{
	child->output = open("output", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
	child->max_bytes = 64 << 20;

	bool ended =
		child_run(child, (const char *const[]){ "/bin/sh", "-c", script, NULL }, error);

	close(child->output);
	return ended;
}

TEST(a_child_has_a_limit_on_memory_and_its_death_is_noted)
{
	struct child child = { .max_seconds = 60 };
	struct error error;

	if (is_under_qemu_user())
		skip();
	assert_true(run_shell(&child, "read word; ulimit -v >&2; kill -SEGV $$", &error));
	assert_string_equal(child.report, "65536\n");
	assert_int_equal(child.signal, SIGSEGV);
}

static bool give_up(void *error)
{
	return FAIL(error, "enough");
}

TEST(a_child_is_ended_when_it_is_late_or_unwanted)
{
	struct error error;
	struct child child = { .max_seconds = 0.05 };

	assert_false(run_shell(&child, "exec sleep 1000", &error));
	assert_string_equal(error.message,
			    "reading takes more than 0.05 seconds, which is the limit");
	assert_int_equal(child.signal, SIGKILL);
	child = (struct child){ .max_seconds = 1000, .carry_on = give_up, .context = &error };
	assert_false(run_shell(&child, "exec sleep 1000", &error));
	assert_string_equal(error.message, "enough");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_model_keeps_its_coordinates_colours_and_names),
		cmocka_unit_test(an_image_from_another_machine_is_found_beside_the_model),
		cmocka_unit_test(assimp_opens_only_regular_files),
		cmocka_unit_test(a_small_file_that_asks_for_vast_memory_meets_the_limit),
		cmocka_unit_test(a_file_of_another_kind_is_refused_by_name),
		cmocka_unit_test(a_child_has_a_limit_on_memory_and_its_death_is_noted),
		cmocka_unit_test(a_child_is_ended_when_it_is_late_or_unwanted),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
