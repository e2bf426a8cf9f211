#include "support/test.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "viewer/exhibit/progress.h"

#define HALF_WAY "Loading [###############               ]  50%\r\033[K"

/* Loads half way with standard error on `fd`, and returns the percentage that watchers saw. */
static int load_with(int fd, uint64_t due_us)
{
	int saved = dup(STDERR_FILENO);
	struct progress progress;

	dup2(fd, STDERR_FILENO);
	progress_init(&progress);
	progress.next_us = due_us;
	progress_report(&progress, 0.5);

	int percent = atomic_load(&progress.percent);

	progress_finish(&progress);
	fputc('$', stderr);
	dup2(saved, STDERR_FILENO);
	close(saved);
	close(fd);
	return percent;
}

/* Reads up to the '$' that ends a load's output. */
static void assert_output(int fd, const char *expected)
{
	char text[256] = "";
	size_t length = 0;

	while (length + 1 < sizeof(text) && read(fd, &text[length], 1) == 1 && text[length] != '$')
		length++;
	text[length] = '\0';
	close(fd);
	assert_string_equal(text, expected);
}

static void assert_on_terminal(uint64_t due_us, int percent, const char *expected)
{
	int master = posix_openpt(O_RDWR | O_NOCTTY);

	assert_int_equal(unlockpt(master), 0);
	assert_int_equal(load_with(open(ptsname(master), O_WRONLY | O_NOCTTY), due_us), percent);
	assert_output(master, expected);
}

TEST(a_slow_load_draws_a_bar_on_a_terminal_and_erases_it)
{
	assert_on_terminal(0, 50, HALF_WAY);
}

TEST(a_quick_load_shows_nothing)
{
	assert_on_terminal(UINT64_MAX, -1, "");
}

TEST(a_log_gets_no_bar)
{
	int ends[2];

	assert_int_equal(pipe(ends), 0);
	assert_int_equal(load_with(ends[1], 0), 50);
	assert_output(ends[0], "");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_slow_load_draws_a_bar_on_a_terminal_and_erases_it),
		cmocka_unit_test(a_quick_load_shows_nothing),
		cmocka_unit_test(a_log_gets_no_bar),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
