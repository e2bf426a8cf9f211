/* A headless viewer, and clients of its socket. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "control/socket.h"
#include "support/lift.h"
#include "support/program.h"
#include "support/test.h"

#define PATIENCE_MS 60000
#define PLAIN "--headless --size 64x48 --samples 1 --reflectance off --background 0,0,0 --azimuth 0"

static pid_t viewer;
static int first;

static int connect_to(const char *path)
{
	struct error error;

	for (int waited = 0; waited < PATIENCE_MS; waited += 5) {
		int fd = socket_connect(path, &error);

		if (fd >= 0)
			return fd;
		usleep(5000);
	}
	fail_msg("%s", error.message);
	return -1;
}

static void tell(int fd, const char *text)
{
	assert_int_equal(send(fd, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

/* Empty at the end. */
static const char *hear(int fd)
{
	static char line[4096];
	size_t length = 0;

	do {
		assert_int_equal(poll(&(struct pollfd){ fd, POLLIN, 0 }, 1, PATIENCE_MS), 1);
	} while (read(fd, &line[length], 1) == 1 && line[length] != '\n' &&
		 ++length + 1 < sizeof(line));
	line[length] = '\0';
	return line;
}

static const char *ask(const char *text)
{
	tell(first, text);
	return hear(first);
}

static void start_viewer(const char *arguments, const char *path)
{
	viewer = program_start(arguments);
	first = connect_to(path);
}

static void stop_viewer(int signal)
{
	int status = 0;

	kill(viewer, signal);
	waitpid(viewer, &status, 0);
	close(first);
	viewer = 0;
	assert_int_equal(status, signal == SIGKILL ? SIGKILL : 0);
}

static struct rgba8 pixel_at(int x, int y)
{
	assert_string_equal(ask("viewer screenshot: \"shot.png\";"), "ok \"shot.png\"");

	struct image picture = read_png("shot.png");
	struct rgba8 pixel = picture.pixels[y * picture.width + x];

	free(picture.pixels);
	unlink("shot.png");
	return pixel;
}

#define assert_pixel(x, y, red, green, blue)                                \
	do {                                                                \
		struct rgba8 pixel_ = pixel_at(x, y);                       \
		assert_int_equal(pixel_.r << 16 | pixel_.g << 8 | pixel_.b, \
				 (red) << 16 | (green) << 8 | (blue));      \
	} while (0)

static int setup(void **state)
{
	int result = program_setup(state);

	/* A square whose vertices are blue, with no script. */
	write_text("plate.obj", "v -1 -1 0 0 0 1\nv 1 -1 0 0 0 1\nv 1 1 0 0 0 1\nv -1 1 0 0 0 1\n"
				"o Front plate\nf 1 2 3 4\n");
	umask(0);
	start_viewer("plate.obj --socket s " PLAIN " 2>viewer.log", "s");
	return result;
}

static int teardown(void **state)
{
	if (viewer)
		stop_viewer(SIGKILL);
	return program_teardown(state);
}

TEST(the_parts_of_a_plain_model_change_in_the_next_frame)
{
	assert_pixel(32, 24, 0, 0, 255);
	assert_string_equal(ask("\"Front plate\" color=(1, 0, 0);"), "ok");
	assert_pixel(32, 24, 255, 0, 0);
	assert_string_equal(ask("\"Front plate\" off!;"), "ok");
	assert_pixel(32, 24, 0, 0, 0);
	/* Well behind where anything was at first. */
	assert_string_equal(ask("\"Front plate\" on! default! position=(0, 0, -9);"), "ok");
	assert_pixel(32, 24, 0, 0, 255);
	assert_string_equal(ask("\"Front plate\" delete!;"), "ok");
}

TEST(a_camera_sees_what_its_lens_says)
{
	/* At 90 degrees and 2 away, the picture is 4 high, so the plate spans rows 12 to 35. */
	assert_string_equal(ask("camera new: c flight_time=0 position=(0, 0, 2) view_angle=90;"),
			    "ok");
	assert_pixel(32, 11, 0, 0, 0);
	assert_pixel(32, 12, 0, 0, 255);
	assert_string_equal(ask("c position=(1, 0, 2) focal_point=(1, 0, 0);"), "ok");
	assert_pixel(31, 24, 0, 0, 255);
	assert_pixel(32, 24, 0, 0, 0);
	assert_string_equal(ask("{ model position=(50, 0, 0); c default! }"), "ok");
	assert_pixel(32, 24, 0, 0, 255);
}

TEST(status_is_json)
{
	const char *status = ask("viewer status?;");

	assert_memory_equal(status, "ok {\"", 5);
	assert_non_null(strstr(status, "\"scene\": \"plate.obj\""));
	assert_non_null(strstr(status, "\"mode\": \"64x48\""));
	assert_non_null(strstr(status, "\"frame_ms_median\": "));
}

TEST(a_screenshot_never_replaces_a_file)
{
	struct stat status;

	write_text("kept.png", "precious");
	assert_int_equal(symlink("absent", "link.png"), 0);
	assert_non_null(strstr(ask("viewer screenshot: kept.png;"), "never replaces"));
	assert_non_null(strstr(ask("viewer screenshot: link.png;"), "never replaces"));
	assert_non_null(strstr(ask("viewer screenshot: plate.obj;"), "must end in .png"));
	assert_int_equal(stat("kept.png", &status), 0);
	assert_int_equal(status.st_size, strlen("precious"));
	assert_int_equal(access("absent", F_OK), -1);
}

TEST(answers_come_in_order_and_count_lines_from_the_first)
{
	int fd = connect_to("s");

	tell(fd, "sphere_modeller new: big resolution=7;\r\n big num_triangles?; big\n  radios=1; "
		 "scalar");
	assert_string_equal(hear(fd), "ok");
	assert_string_equal(hear(fd), "ok 32768");
	assert_memory_equal(hear(fd), "error 3:3: ", 11);
	tell(fd, " new: cut = 1");
	shutdown(fd, SHUT_WR);
	assert_non_null(strstr(hear(fd), "error 3:13: this never ends"));
	assert_string_equal(hear(fd), "");
	assert_non_null(strstr(ask("cut?;"), "no object named"));
	close(fd);
}

TEST(others_are_served_while_a_client_stalls_floods_or_vanishes)
{
	static const char question[] = "actor help?;";
	int stalled = connect_to("s"), flooding = connect_to("s"), vanishing = connect_to("s");

	tell(stalled, "{ model off!; \"never closed");
	/* It reads nothing, so in the end the viewer stops reading it. */
	while (poll(&(struct pollfd){ flooding, POLLOUT, 0 }, 1, 100) == 1)
		send(flooding, question, strlen(question), MSG_DONTWAIT);
	tell(vanishing, "renderer render!; scalar new: left = 5; scalar new: half");
	close(vanishing);
	while (strcmp(ask("left?;"), "ok 5") != 0)
		usleep(1000);
	assert_non_null(strstr(ask("half?;"), "no object named"));
	assert_pixel(32, 24, 0, 0, 255);
	close(stalled);
	close(flooding);
}

TEST(a_statement_past_the_limit_ends_the_connection)
{
	static char block[65536];
	int fd = connect_to("s");

	memset(block, 'a', sizeof(block));
	while (send(fd, block, sizeof(block), MSG_NOSIGNAL) > 0)
		continue;
	assert_string_equal(hear(fd), "error 1:1: a statement or group has at most 4 MiB");
	close(fd);
}

TEST(send_prints_answers_and_fails_with_them)
{
	const struct outcome *outcome = program_run("send --socket s scalar new: n = 2 '?'");

	assert_int_equal(outcome->status, 0);
	assert_string_equal(outcome->out, "ok 2\n");
	write_text("input", "n + 1 ?;\nn wrong!;\nn?;\n");
	outcome = program_run("send --socket s <input");
	assert_int_equal(outcome->status, 1);
	assert_memory_equal(outcome->out, "ok 3\nerror 2:3: ", 16);
	assert_non_null(strstr(outcome->out, "\nok 3\n"));
	outcome = program_run("send --socket nowhere 'n?'");
	assert_int_equal(outcome->status, 1);
	assert_non_null(strstr(outcome->err, "cannot reach a viewer at nowhere"));
}

TEST(only_a_dead_socket_is_replaced)
{
	struct stat status;

	assert_int_equal(stat("s", &status), 0);
	assert_int_equal(status.st_mode & 0777, 0660);
	assert_non_null(
		strstr(program_run("--socket s " PLAIN)->err, "another program is using it"));
	assert_int_equal(program_run("--socket plate.obj " PLAIN)->status, 1);
	assert_int_equal(access("plate.obj", R_OK), 0);
	assert_string_equal(ask("n?;"), "ok 3");
	stop_viewer(SIGTERM);
	assert_int_equal(access("s", F_OK), -1);

	struct listener dead;
	struct error error;

	assert_true(listener_open(&dead, "s", &error));
	close(dead.fd);
	start_viewer("--socket s " PLAIN, "s");
	assert_string_equal(ask("model visible?;"), "ok 1");
	stop_viewer(SIGTERM);
}

TEST(the_default_socket_is_found)
{
	char *folder = getcwd(NULL, 0);

	unsetenv("RUNTIME_DIRECTORY");
	setenv("XDG_RUNTIME_DIR", folder, 1);
	free(folder);
	umask(077);
	write_text("a.lymb", "actor new: a modeller=[cube_modeller new: c] position=(1, 0, 0);");
	start_viewer("a.lymb " PLAIN " 2>viewer.log", "vitrine.sock");
	assert_string_equal(program_run("send 'a position?'")->out, "ok (1, 0, 0)\n");
	stop_viewer(SIGTERM);
}

TEST(a_reload_is_announced_to_the_clients_that_it_concerns)
{
	static const char reset[] = "reset {\"scene\": \"r.lymb\"}";

	write_text("r.lymb", "actor new: a modeller=[reader new: r file=plate.obj];");
	start_viewer("r.lymb --socket s " PLAIN, "s");

	int driver = connect_to("s"), listener = connect_to("s");

	tell(driver, "a position=(1, 0, 0);");
	tell(listener, "viewer taps_on!;");
	assert_string_equal(hear(driver), "ok");
	assert_string_equal(hear(listener), "ok");
	assert_string_equal(ask("\"Front plate\" visible?;"), "ok 1");
	assert_string_equal(ask("{ show next!; renderer render! }"), "ok");
	write_text("r.lymb", "actor new: a modeller=[cube_modeller new: c] position=(2, 0, 0);");
	assert_string_equal(hear(driver), reset);
	assert_string_equal(hear(listener), reset);
	assert_string_equal(ask("a position?;"), "ok (2, 0, 0)");
	close(driver);
	close(listener);
	stop_viewer(SIGTERM);
}

TEST(the_clip_of_a_plain_model_can_be_controlled)
{
	if (viewer)
		stop_viewer(SIGTERM);
	save_lift();
	start_viewer("lift.gltf --socket s " PLAIN, "s");
	assert_string_equal(ask("model_reader clips?;"), "ok (\"rise\")");
	/* It is framed with its whole rise, so at 1.05 seconds it covers the middle. */
	assert_string_equal(ask("{ model_reader pause! clip_time=1.05; car color=(1, 0, 0) }"),
			    "ok");
	assert_true(pixel_at(31, 24).r > 0);
	assert_string_equal(ask("model_reader clip_time?;"), "ok 1.05");
	assert_string_equal(ask("model_reader clip_time=0;"), "ok");
	assert_pixel(31, 24, 0, 0, 0);
	assert_string_equal(ask("model_reader delete!;"), "ok");
	assert_string_equal(ask("renderer render!;"), "ok");
	stop_viewer(SIGTERM);
}

TEST(a_file_that_replaces_a_plain_model_has_the_same_axes)
{
	write_text("wall.xyz", "0 0 0\n1 2 3\n");
	start_viewer("wall.xyz --socket s " PLAIN, "s");
	assert_string_equal(ask("model_reader file=wall.xyz bounds?;"), "ok (0, 1, 0, 2, 0, 3)");
	assert_string_equal(ask("reader new: more file=wall.xyz bounds?;"),
			    "ok (0, 1, 0, 2, 0, 3)");
	stop_viewer(SIGTERM);
}

TEST(a_file_that_a_client_names_is_read_as_the_command_line_says)
{
	write_text("dots.xyz", "x y z heat\n0 0 0 1\n1 2 3 2\n");
	write_text("cold.xyz", "x y z\n0 0 0\n1 2 3\n");
	write_text("dots.lymb", "actor new: a modeller=[reader new: r file=dots.xyz];");
	start_viewer("dots.lymb --scalars heat --socket s " PLAIN, "s");
	assert_non_null(strstr(ask("r file=cold.xyz;"), "heat"));
	stop_viewer(SIGTERM);
}

TEST(render_and_info_take_scripts)
{
	write_text("b.lymb", "renderer background=(0, 1, 0);\n"
			     "actor new: a modeller=[cube_modeller new: c] color=(1, 0, 0);\n"
			     "cue new: k start=1 start_actions=\"a color=(0, 0, 1)\"; scene new: s "
			     "cues=k start!;");
	assert_non_null(strstr(program_run("info b.lymb")->out, "triangles      12\n"));
	for (int time = 0; time <= 2; time += 2) {
		assert_int_equal(
			program_run(
				"render b.lymb -o b.png --size 32x32 --reflectance off --time %d",
				time)
				->status,
			0);

		struct image picture = read_png("b.png");

		assert_int_equal(picture.pixels[0].g, 255);
		assert_int_equal(picture.pixels[16 * 32 + 16].b, time ? 255 : 0);
		free(picture.pixels);
	}
	assert_int_equal(program_run("info " SOURCE_FOLDER "/examples/panel/panel.lymb")->status,
			 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_parts_of_a_plain_model_change_in_the_next_frame),
		cmocka_unit_test(a_camera_sees_what_its_lens_says),
		cmocka_unit_test(status_is_json),
		cmocka_unit_test(a_screenshot_never_replaces_a_file),
		cmocka_unit_test(answers_come_in_order_and_count_lines_from_the_first),
		cmocka_unit_test(others_are_served_while_a_client_stalls_floods_or_vanishes),
		cmocka_unit_test(a_statement_past_the_limit_ends_the_connection),
		cmocka_unit_test(send_prints_answers_and_fails_with_them),
		cmocka_unit_test(only_a_dead_socket_is_replaced),
		cmocka_unit_test(the_default_socket_is_found),
		cmocka_unit_test(a_reload_is_announced_to_the_clients_that_it_concerns),
		cmocka_unit_test(the_clip_of_a_plain_model_can_be_controlled),
		cmocka_unit_test(a_file_that_replaces_a_plain_model_has_the_same_axes),
		cmocka_unit_test(a_file_that_a_client_names_is_read_as_the_command_line_says),
		cmocka_unit_test(render_and_info_take_scripts),
	};

	return cmocka_run_group_tests(tests, setup, teardown);
}
