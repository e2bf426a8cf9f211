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
#include "viewer/playing/suspects.h"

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
	unlink("hanging");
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

/* Signal 0 leaves it to end by itself. */
static const struct outcome *end_with(int signal_number)
{
	siginfo_t end = { 0 };

	kill(viewer, signal_number);
	for (int waited = 0; !end.si_pid && waited < PATIENCE_MS; waited++) {
		usleep(1000);
		drop_messages();
		waitid(P_PID, (id_t)viewer, &end, WEXITED | WNOHANG | WNOWAIT);
	}
	kill(viewer, SIGKILL);
	return program_wait(viewer);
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

static void crash(const char *content, int times)
{
	for (int i = 0; i < times; i++) {
		start(content, CALM);
		assert_int_equal(end_with(0)->status, 128 + SIGSEGV);
	}
}

TEST(a_model_that_crashes_its_reader_is_skipped_until_it_changes)
{
	add_model("load", "a-crash.obj");
	crash("load", 2);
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
	crash("first", 3);
	start("first", CALM);
	see("first/b-slow.obj");

	const char *log = end_with(SIGTERM)->err;

	assert_non_null(strstr(log, "a-crash-draw.obj: skipped, because showing it"));
	assert_null(strstr(log, "b-slow"));
}

TEST(a_backdrop_that_crashes_is_left_out_of_every_slide)
{
	add_model("wall", "a.obj");
	add_model("wall", "b.obj");
	write_text("wall/crash.png", "");
	write_text("wall/show.lymb", "slide time=0.01 background_image=\"crash.png\";");
	crash("wall", 2);
	start("wall", CALM);
	see("wall/a.obj");
	see("wall/b.obj");
	assert_non_null(
		strstr(end_with(SIGTERM)->err, "crash.png: its words or backdrop are left"));
}

TEST(a_model_whose_words_crash_is_shown_without_them)
{
	char *here = getcwd(NULL, 0), *fonts = alloc_format("%s/crash.conf", here);

	add_model("words", "a.obj");
	write_text("words/a.txt", "A title\n");
	write_text(fonts, "<fontconfig/>");
	setenv("FONTCONFIG_FILE", fonts, 1);
	crash("words", 2);
	start("words", CALM);
	unsetenv("FONTCONFIG_FILE");
	see("words/a.obj");
	assert_non_null(strstr(end_with(SIGTERM)->err, "a.obj: its words or backdrop are left"));
	free(fonts);
	free(here);
}

static void await_hang(void)
{
	for (int waited = 0; unlink("hanging") != 0; waited++) {
		if (waited == PATIENCE_MS)
			fail_msg("it never hung:\n%s", end_with(SIGKILL)->err);
		usleep(1000);
		drop_messages();
	}
}

TEST(a_model_that_keeps_dying_on_show_is_skipped_and_the_next_is_not)
{
	add_model("late", "a.obj");
	add_model("late", "b-hang.obj");
	for (int run = 0; run < 3; run++) {
		start("late --slide-time 0", CALM);
		see("late/a.obj");
		/* The next is loaded once all work on this one is done, but not after a death. */
		if (run == 0)
			await_hang();
		end_with(SIGKILL);
	}
	start("late", CALM);
	await_hang();

	const char *log = end_with(SIGTERM)->err;

	assert_non_null(strstr(log, "late/a.obj: skipped, because showing it"));
	assert_non_null(strstr(log, "late/b-hang.obj: the last run ended while loading it"));
}

TEST(a_model_on_show_is_not_blamed_for_the_readers_of_others)
{
	add_model("beside", "a.obj");
	add_model("beside", "b-crash.obj");
	add_model("beside", "c-crash.obj");
	add_model("beside", "d.obj");
	crash("beside --slide-time 0.01", 4);
	start("beside --slide-time 0.01", CALM);
	see("beside/a.obj");
	see("beside/d.obj");
	end_with(SIGTERM);
}

/* Has a process die with the model on show. Returns how it stood: clear, in doubt or refused. */
static int die_showing(const char *model, uint64_t acquittal_us)
{
	pid_t pid = fork();
	int status = -1;

	if (pid == 0) {
		struct stamps stamps = { 0 };

		suspects_open(".");
		stamps_add(&stamps, model);
		if (!suspects_admit(model, &stamps, &(struct error){ 0 }))
			_exit('r');
		suspects_begin(ORDEAL_SHOW, &stamps);
		suspects_acquit_shown(acquittal_us);
		_exit(suspects_doubt_shown() ? 'd' : 'c');
	}
	assert_int_equal(waitpid(pid, &status, 0), pid);
	return WEXITSTATUS(status);
}

TEST(a_model_that_has_lasted_its_trial_starts_afresh)
{
	static const char standings[] = "cdccddr";

	write_text("lasting.obj", MENDED);
	for (int run = 0; standings[run]; run++)
		assert_int_equal(die_showing("lasting.obj", run == 2 ? 0 : UINT64_MAX),
				 standings[run]);
}

TEST(a_single_model_is_tried_again_when_a_file_that_it_needs_changes)
{
	write_text("crash.mtl", "newmtl red\nKd 1 0 0\n");
	write_text("lone.obj", "mtllib crash.mtl\nusemtl red\n" MENDED);
	crash("./lone.obj", 2);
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

	const struct outcome *outcome = end_with(0);

	assert_int_equal(outcome->status, 1);
	assert_non_null(strstr(outcome->err, "stuck/a-hang.obj: still not loaded"));
	start("stuck", CALM);
	see("stuck/b.obj");
	end_with(SIGTERM);
}

TEST(two_kills_and_any_number_of_stops_are_not_held_against_a_model)
{
	static const int signals[] = { SIGKILL, SIGKILL, SIGTERM, SIGKILL, SIGKILL };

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
	assert_in_range(see("innocent/slow-draw.obj"), 1000400000, 2000000000);
	end_with(SIGTERM);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_model_that_crashes_its_reader_is_skipped_until_it_changes),
		cmocka_unit_test(a_crash_at_the_first_draw_is_not_put_down_to_the_next_model),
		cmocka_unit_test(a_backdrop_that_crashes_is_left_out_of_every_slide),
		cmocka_unit_test(a_model_whose_words_crash_is_shown_without_them),
		cmocka_unit_test(a_model_that_keeps_dying_on_show_is_skipped_and_the_next_is_not),
		cmocka_unit_test(a_model_on_show_is_not_blamed_for_the_readers_of_others),
		cmocka_unit_test(a_model_that_has_lasted_its_trial_starts_afresh),
		cmocka_unit_test(a_single_model_is_tried_again_when_a_file_that_it_needs_changes),
		cmocka_unit_test(a_load_that_hangs_is_given_up_while_the_watchdog_is_fed),
		cmocka_unit_test(two_kills_and_any_number_of_stops_are_not_held_against_a_model),
	};

	return cmocka_run_group_tests(tests, setup, program_teardown);
}
