/* What holds for every format. */
#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

#include "import/assimp/child.h"
#include "support/imported.h"
#include "support/test.h"

TEST(what_is_not_a_model_file_is_named_with_the_cause)
{
	assert_int_equal(mkdir("folder.obj", 0700), 0);
	assert_int_equal(mkfifo("pipe.stl", 0600), 0);
	assert_refused("absent.ply", "absent.ply: cannot open: No such file");
	assert_refused("folder.obj", "folder.obj: not a regular file");
	assert_refused("pipe.stl", "pipe.stl: not a regular file");
	assert_refused(save_text("empty.glb", ""), "empty.glb: the file is empty");
	assert_refused(save_text("a.ply", "\\"), "a.ply:1:2: expected \"ply\"");
	assert_refused(save_text("notes.txt", "v 0 0 0\n"), "notes.txt: unknown type of file");
}

TEST(colours_can_be_left_out)
{
	struct error error;

	save_text("a.mtl", "newmtl m\nKd 1 0 0\n");
	save_text("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0 1 1 0\np 1\n");

	const struct imported *model =
		try_import("a.obj", &(struct import_options){ .ignore_colors = true }, &error);

	assert_non_null(model);
	assert_null(model->drawn.items[0].mesh->colors);
	assert_rgba(model->drawn.items[0].attribute, 0, 0, 0, 0);
}

struct watcher {
	int calls, last_call;
	double fraction;
	bool fell, truncates;
};

static bool watch(void *context, double fraction)
{
	struct watcher *watcher = context;

	watcher->fell |= fraction < watcher->fraction;
	watcher->fraction = fraction;
	if (watcher->truncates && truncate("long.ply", 1000) != 0)
		return false;
	return ++watcher->calls != watcher->last_call;
}

static bool import_watched(struct watcher *watcher, struct error *error)
{
	struct bytes bytes = { 0 };

	bytes_print(&bytes, "ply\nformat ascii 1.0\nelement vertex 100000\nproperty float x\n"
			    "property float y\nproperty float z\nend_header\n");
	for (int i = 0; i < 100000; i++)
		bytes_print(&bytes, "%d 1.5 2.5\n", i);
	return try_import(save_bytes("long.ply", &bytes),
			  &(struct import_options){ .progress = watch, .context = watcher }, error);
}

TEST(progress_rises_to_1)
{
	struct watcher watcher = { 0 };
	struct error error;

	assert_true(import_watched(&watcher, &error));
	assert_true(watcher.calls > 4);
	assert_false(watcher.fell);
	assert_near(watcher.fraction, 1, 0);
}

TEST(an_import_can_be_abandoned)
{
	struct watcher watcher = { .last_call = 2 };
	struct error error;

	assert_false(import_watched(&watcher, &error));
	assert_int_equal(watcher.calls, 2);
	assert_string_equal(error.message, "long.ply: loading was abandoned");
}

TEST(a_file_that_shrinks_while_it_is_read_is_an_error)
{
	struct error error;

	assert_false(import_watched(&(struct watcher){ .truncates = true }, &error));
	assert_non_null(strstr(error.message, "the file ends too soon"));
}

static void use_decimal_commas(void)
{
	const char *const words[] = { "/usr/bin/localedef", "--force", "--inputfile=numbers",
				      "./commas", NULL };
	struct child child = { STDERR_FILENO, .max_bytes = 1U << 30, .max_seconds = 60 };
	struct error error;

	write_text("numbers", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping "
			      "3\nEND LC_NUMERIC\n");
	assert_true(child_run(&child, words, &error));
	assert_int_equal(setenv("LOCPATH", ".", 1), 0);
	assert_non_null(setlocale(LC_NUMERIC, "commas"));
	assert_int_equal(unsetenv("LOCPATH"), 0);
	assert_string_equal(localeconv()->decimal_point, ",");
}

/* Too long for any but the C library to convert. */
#define LONG_NUMBER "2.500000000000000000000000"

TEST(numbers_read_the_same_in_a_locale_with_decimal_commas)
{
	static const char *const files[][2] = {
		{ "a.obj", "v 1.5 " LONG_NUMBER " 0\n" },
		{ "a.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty "
			   "float y\nproperty float z\nend_header\n1.5 " LONG_NUMBER " 0\n" },
		{ "a.stl", "solid\nfacet\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 " LONG_NUMBER
			   " 0\nendfacet\nendsolid\n" },
	};

	use_decimal_commas();
	for (size_t i = 0; i < ARRAY_LENGTH(files); i++)
		assert_vec3(must_import(save_text(files[i][0], files[i][1]))->bounds.max, 1.5, 2.5,
			    0);
	assert_non_null(setlocale(LC_NUMERIC, "C"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(what_is_not_a_model_file_is_named_with_the_cause),
		cmocka_unit_test(colours_can_be_left_out),
		cmocka_unit_test(progress_rises_to_1),
		cmocka_unit_test(an_import_can_be_abandoned),
		cmocka_unit_test(a_file_that_shrinks_while_it_is_read_is_an_error),
		cmocka_unit_test(numbers_read_the_same_in_a_locale_with_decimal_commas),
	};

	return cmocka_run_group_tests(tests, program_setup, imported_teardown);
}
