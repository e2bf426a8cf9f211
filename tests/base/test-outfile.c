#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/outfile.h"
#include "support/program.h"
#include "support/test.h"

#define NOBODY 65534

static struct outfile file;
static struct error error;

static void begin_replacing(const char *path)
{
	assert_true(outfile_open(&file, path, &error));
	assert_true(outfile_write(&file, "new", 3, &error));
}

static void assert_holds(const char *path, const char *expected)
{
	char text[8] = "";
	FILE *stream = fopen(path, "re");

	assert_non_null(stream);
	assert_non_null(fgets(text, sizeof(text), stream));
	fclose(stream);
	assert_string_equal(text, expected);
}

TEST(the_old_file_stays_until_the_new_one_is_committed)
{
	write_text("file", "old");
	assert_int_equal(symlink("file", "link"), 0);
	begin_replacing("link");
	outfile_abandon(&file);
	begin_replacing("link");
	assert_holds("file", "old");
	assert_true(outfile_commit(&file, &error));
	assert_holds("file", "new");
}

TEST(a_private_file_stays_private)
{
	struct stat status;

	umask(022);
	write_text("private", "old");
	assert_int_equal(chmod("private", 0600), 0);
	begin_replacing("private");
	assert_true(outfile_commit(&file, &error));
	assert_int_equal(stat("private", &status), 0);
	assert_int_equal(status.st_mode & 0777, 0600);
}

TEST(a_write_protected_file_is_not_replaced)
{
	bool is_root = geteuid() == 0;

	write_text("protected", "old");
	assert_int_equal(chmod("protected", 0444), 0);
	assert_int_equal(chmod(".", 0777), 0);
	/* Nothing is protected from root, and a container may have no other user. */
	if (is_root && seteuid(NOBODY) != 0)
		skip();

	bool opened = outfile_open(&file, "protected", &error);

	assert_true(!is_root || seteuid(0) == 0);
	assert_false(opened);
	assert_string_equal(error.message, "cannot write to protected: Permission denied");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_old_file_stays_until_the_new_one_is_committed),
		cmocka_unit_test(a_private_file_stays_private),
		cmocka_unit_test(a_write_protected_file_is_not_replaced),
	};

	return cmocka_run_group_tests(tests, program_setup, program_teardown);
}
