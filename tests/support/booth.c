#include "support/booth.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "support/test.h"
#include "ws/shared.h"

#define LOG "booth.log"
#define PATIENCE_MS 60000
#define SHOW_TIME_US 1000000000

static bool (*prepare)(void *context, const struct frame_info *frame, struct tables *tables);

/* Otherwise a model would turn away, or its slide end, while a slow machine runs the test. */
static bool prepare_at_one_time(void *context, const struct frame_info *frame,
				struct tables *tables)
{
	return prepare(context, &(struct frame_info){ frame->width, frame->height, SHOW_TIME_US },
		       tables);
}

static void stop_show_clock(struct workstation *workstation)
{
	workstation_lock(workstation);
	prepare = workstation->options.listener.prepare;
	workstation->options.listener.prepare = prepare_at_one_time;
	workstation_unlock(workstation);
}

static void draw(struct booth *booth)
{
	struct error error;

	if (!workstation_update(booth->live.workstation, FRAME_EXACT, &error))
		fail_msg("%s", error.message);
}

static void work(struct booth *booth)
{
	struct pollfd wake = { booth->wake_fd, POLLIN, 0 };
	struct error error;
	eventfd_t count;

	do {
		eventfd_read(booth->wake_fd, &count);
		if (!playlist_tend(booth->playlist, &error))
			fail_msg("%s", error.message);
		if (booth->live.offered.loaded)
			draw(booth);
	} while (poll(&wake, 1, playlist_is_busy(booth->playlist) ? PATIENCE_MS : 0) > 0);
	assert_false(playlist_is_busy(booth->playlist));
}

struct booth *booth_open(const char *arguments)
{
	struct booth *booth = alloc_zeroed(1, sizeof(*booth));
	int log = open(LOG, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	char *rest = booth->line;
	struct error error;

	snprintf(booth->line, sizeof(booth->line), "--headless --size=%dx%d %s", BOOTH_WIDTH,
		 BOOTH_HEIGHT, arguments);
	for (size_t i = 0; i + 1 < ARRAY_LENGTH(booth->words); i++)
		booth->words[i] = strsep(&rest, " ");
	assert_true(options_parse(booth->words, &booth->options, &error));
	booth->real_log = dup(STDERR_FILENO);
	dup2(log, STDERR_FILENO);
	close(log);
	booth->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	live_view_init(&booth->live, &booth->options,
		       (struct workstation_options){ .headless = true,
						     .width = booth->options.size.width,
						     .height = booth->options.size.height,
						     .samples = 1 },
		       booth->wake_fd);
	stop_show_clock(booth->live.workstation);
	booth->playlist = playlist_create(&booth->options, &booth->live, booth->wake_fd);
	work(booth);
	return booth;
}

void booth_close(struct booth *booth)
{
	dup2(booth->real_log, STDERR_FILENO);
	close(booth->real_log);
	live_view_finish(&booth->live);
	assert_true(playlist_destroy(booth->playlist));
	close(booth->wake_fd);
	free(booth);
}

void booth_wait(struct booth *booth, double seconds)
{
	struct watch *watch = playlist_watch(booth->playlist);
	struct pollfd fds[WATCH_FD_COUNT];
	uint64_t now_us = clock_now_us();
	bool has_news = false;

	watch_get_fds(watch, fds);
	while (poll(fds, WATCH_FD_COUNT, 0) > 0)
		has_news |= watch_dispatch(watch, fds, now_us);
	if (watch_dispatch(watch, fds, now_us + (uint64_t)(seconds * 1e6)) || has_news)
		playlist_review(booth->playlist);
	work(booth);
}

void booth_act(struct booth *booth, struct action action)
{
	action.time_us = SHOW_TIME_US;
	workstation_lock(booth->live.workstation);
	player_act(&booth->live.player, &action);
	workstation_unlock(booth->live.workstation);
	work(booth);
}

struct image booth_picture(struct booth *booth)
{
	struct image picture;
	struct error error;

	draw(booth);
	assert_true(workstation_read(booth->live.workstation, &picture, &error));
	return picture;
}

char booth_color(struct booth *booth)
{
	booth->live.player.transition = TRANSITION_CUT;

	struct image picture = booth_picture(booth);
	struct area live = booth->live.on.layout->chrome->model_area;
	struct rgba8 pixel = picture.pixels[(live.top + live.bottom) / 2 * picture.width +
					    (live.left + live.right) / 2];
	const int levels[] = { pixel.r, pixel.g, pixel.b };

	free(picture.pixels);
	for (int i = 0; i < 3; i++) {
		if (levels[i] > 100 && levels[(i + 1) % 3] + levels[(i + 2) % 3] < 80)
			return "rgb"[i];
	}
	return '-';
}

int booth_logged(const char *text)
{
	FILE *log = fopen(LOG, "re");
	char line[4096];
	int count = 0;

	while (fgets(line, sizeof(line), log))
		count += strstr(line, text) != NULL;
	fclose(log);
	return count;
}

const char *square_obj(char color)
{
	static char text[256];
	char rgb[32];

	snprintf(rgb, sizeof(rgb), "%d %d %d", color == 'r', color == 'g', color == 'b');
	snprintf(text, sizeof(text),
		 "v -1 -1 0 %s\nv 1 -1 0 %s\nv 1 1 0 %s\nv -1 1 0 %s\nf 1 2 3\nf 1 3 4\n", rgb, rgb,
		 rgb, rgb);
	return text;
}
