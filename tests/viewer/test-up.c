/* Models stand as their format has it, and numbers stay in the file's coordinates. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "support/program.h"
#include "support/test.h"

#define FLAGS "--size 48x48 --samples 1 --reference"

static int setup(void **state)
{
	int status = program_setup(state);

	write_text("z.stl",
		   "solid\nfacet\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 -1 3\nendfacet\nendsolid\n");
	write_text("z.obj", "v 0 0 0\nv 1 0 0\nv 0 -1 3\nf 1 2 3\n");
	write_text("y.obj", "v 0 0 0\nv 1 0 0\nv 0 3 1\nf 1 2 3\n");
	return status;
}

static bool draw_alike(const char *first, const char *second)
{
	assert_int_equal(program_run("%s -o 1.png", first)->status, 0);
	assert_int_equal(program_run("%s -o 2.png", second)->status, 0);

	struct image a = read_png("1.png"), b = read_png("2.png");
	bool alike = memcmp(a.pixels, b.pixels,
			    (size_t)a.width * (size_t)a.height * sizeof(*a.pixels)) == 0;

	free(a.pixels);
	free(b.pixels);
	return alike;
}

TEST(stl_has_z_up_unless_the_user_says_otherwise)
{
	assert_true(draw_alike("render z.stl " FLAGS, "render y.obj " FLAGS));
	assert_false(draw_alike("render z.stl " FLAGS, "render z.obj " FLAGS));
	assert_true(draw_alike("render z.stl --up y " FLAGS, "render z.obj " FLAGS));
	assert_true(draw_alike("render z.obj --up z " FLAGS, "render y.obj " FLAGS));
}

TEST(planes_and_lights_turn_with_the_model)
{
	assert_true(draw_alike(
		"render z.stl --clip 0,0,1,0,0,1 --light directional:direction=0,1,0 " FLAGS,
		"render y.obj --clip 0,1,0,0,1,0 --light directional:direction=0,0,-1 " FLAGS));
}

TEST(info_and_bench_keep_the_files_coordinates)
{
	assert_non_null(strstr(program_run("info z.stl")->out, "0,-1,0 to 1,0,3"));
	assert_true(draw_alike("bench z.stl --size 48x48 --frames 1",
			       "bench z.obj --size 48x48 --frames 1"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(stl_has_z_up_unless_the_user_says_otherwise),
		cmocka_unit_test(planes_and_lights_turn_with_the_model),
		cmocka_unit_test(info_and_bench_keep_the_files_coordinates),
	};

	return cmocka_run_group_tests(tests, setup, program_teardown);
}
