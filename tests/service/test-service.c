/* The test plays systemd's part: it listens to the viewer, and starts it again when it dies. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "support/booth.h"
#include "support/program.h"
#include "support/test.h"

#define PATIENCE_MS 60000
#define VIEWER "--headless --locked --size 32x32 --samples 1 --socket none --turn-speed 0 "
#define MENDED "# mended\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

static int notify_fd;
static pid_t viewer;

static int setup(void **state)
{
	const struct sockaddr_un address = { AF_UNIX, "notify" };

	if (program_setup(state) != 0)
		return -1;

	char *here = getcwd(NULL, 0), *socket_path = alloc_format("%s/notify", here);
	int result = setenv("NOTIFY_SOCKET", socket_path, 1) |
		     setenv("RUNTIME_DIRECTORY", here, 1) | program_preload("service/saboteur.so");

	free(socket_path);
	free(here);
	notify_fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
	return result | bind(notify_fd, (const struct sockaddr *)&address, sizeof(address));
}

/* The viewer would wait for room in a full queue. */
static void drop_messages(void)
{
	while (recv(notify_fd, &(char){ 0 }, 1, MSG_DONTWAIT) >= 0)
		continue;
}

static void start(const char *content, const char *watchdog_us)
{
	char *arguments = alloc_format(VIEWER "%s", content);

	drop_messages();
	setenv("WATCHDOG_USEC", watchdog_us, 1);
	viewer = program_start(arguments);
	free(arguments);
}

/* Returns what follows the words in the next message that has them. */
static const char *hear(const char *words)
{
	static char message[2048];

	do {
		if (poll(&(struct pollfd){ notify_fd, POLLIN, 0 }, 1, PATIENCE_MS) != 1) {
			kill(viewer, SIGKILL);
			fail_msg("never heard \"%s\":\n%s", words, program_wait(viewer)->err);
		}
		memset(message, 0, sizeof(message));
		recv(notify_fd, message, sizeof(message) - 1, 0);
	} while (!strstr(message, words));
	return strstr(message, words) + strlen(words);
}

/* The watchdog is set anew after a model's first frame. */
static long see(const char *model)
{
	assert_string_equal(hear("STATUS=showing "), model);
	return strtol(hear("WATCHDOG_USEC="), NULL, 10);
}

static const struct outcome *end_with(int signal_number)
{
	drop_messages();
	kill(viewer, signal_number);
	return program_wait(viewer);
}

static const struct outcome *await_end(void)
{
	siginfo_t end = { 0 };

	for (int waited = 0; !end.si_pid && waited < PATIENCE_MS; waited++) {
		usleep(1000);
		drop_messages();
		waitid(P_PID, (id_t)viewer, &end, WEXITED | WNOHANG | WNOWAIT);
	}
	return end_with(SIGKILL);
}

static void add_model(const char *folder, const char *name)
{
	char *path = alloc_format("%s/%s", folder, name);

	mkdir(folder, 0700);
	write_text(path, square_obj('r'));
	free(path);
}

/* Long enough to send no beat but the first. */
#define CALM "1000000000"

static void crash_twice(const char *content)
{
	for (int i = 0; i < 2; i++) {
		start(content, CALM);
		assert_int_equal(await_end()->status, 128 + SIGSEGV);
	}
}

TEST(a_model_that_crashes_its_reader_is_skipped_until_it_changes)
{
	add_model("load", "a-crash.obj");
	crash_twice("load");
	start("load", CALM);
	hear("READY=1");
	see("the demo");
	write_text("load/a-crash.obj", MENDED);
	see("load/a-crash.obj");

	const struct outcome *outcome = end_with(SIGTERM);

	assert_int_equal(outcome->status, 0);
	assert_non_null(strstr(outcome->err, "load/a-crash.obj: skipped, because loading it"));
}

TEST(a_crash_at_the_first_draw_is_not_put_down_to_the_next_model)
{
	add_model("first", "a-crash-draw.obj");
	add_model("first", "b-slow.obj");
	crash_twice("first");
	start("first", CALM);
	see("first/b-slow.obj");

	const char *log = end_with(SIGTERM)->err;

	assert_non_null(strstr(log, "a-crash-draw.obj: skipped, because first drawing it"));
	assert_null(strstr(log, "b-slow"));
}

TEST(a_single_model_is_tried_again_when_a_file_that_it_needs_changes)
{
	write_text("crash.mtl", "newmtl red\nKd 1 0 0\n");
	write_text("lone.obj", "mtllib crash.mtl\nusemtl red\n" MENDED);
	crash_twice("./lone.obj");
	start("./lone.obj", CALM);
	see("the demo");
	write_text("crash.mtl", "# mended\nnewmtl red\nKd 1 0 0\n");
	see("./lone.obj");
	end_with(SIGTERM);
}

TEST(a_load_that_hangs_is_given_up_while_the_watchdog_is_fed)
{
	add_model("stuck", "a-hang.obj");
	add_model("stuck", "b.obj");
	start("stuck", "10000");
	hear("WATCHDOG=1");

	const struct outcome *outcome = await_end();

	assert_int_equal(outcome->status, 1);
	assert_non_null(strstr(outcome->err, "stuck/a-hang.obj: still not loaded"));
	start("stuck", CALM);
	see("stuck/b.obj");
	end_with(SIGTERM);
}

TEST(one_kill_and_any_number_of_stops_are_not_held_against_a_model)
{
	static const int signals[] = { SIGKILL, SIGTERM, SIGKILL };

	add_model("innocent", "slow-draw.obj");
	for (size_t i = 0; i < ARRAY_LENGTH(signals); i++) {
		start("innocent", CALM);
		assert_string_equal(hear("STATUS=showing "), "innocent/slow-draw.obj");
		end_with(signals[i]);
	}
	start("innocent", CALM);
	hear("READY=1");
	/* Six periods for the first frame, and then room for two more as slow. */
	assert_int_equal(strtoll(hear("WATCHDOG_USEC="), NULL, 10), 6000000000);
	assert_in_range(see("innocent/slow-draw.obj"), 1002400000, 2000000000);
	end_with(SIGTERM);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_model_that_crashes_its_reader_is_skipped_until_it_changes),
		cmocka_unit_test(a_crash_at_the_first_draw_is_not_put_down_to_the_next_model),
		cmocka_unit_test(a_single_model_is_tried_again_when_a_file_that_it_needs_changes),
		cmocka_unit_test(a_load_that_hangs_is_given_up_while_the_watchdog_is_fed),
		cmocka_unit_test(one_kill_and_any_number_of_stops_are_not_held_against_a_model),
	};

	return cmocka_run_group_tests(tests, setup, program_teardown);
}
