#include "viewer/survey.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clean.h"
#include "input/device.h"
#include "output/connector.h"
#include "output/gpu.h"
#include "output/mode.h"

struct survey {
	cJSON *cards, *inputs, *problems;
	int displays, usable_displays;
	bool was_refused;
};

static void add_text(cJSON *object, const char *key, const char *text)
{
	char *clean = clean_text(text, false);

	cJSON_AddStringToObject(object, key, clean);
	free(clean);
}

static cJSON *add_object(cJSON *array)
{
	cJSON *object = cJSON_CreateObject();

	cJSON_AddItemToArray(array, object);
	return object;
}

static void add_problem(struct survey *survey, const char *message, const char *remedy)
{
	cJSON *problem = add_object(survey->problems);

	add_text(problem, "problem", message);
	add_text(problem, "remedy", remedy);
}

static void add_error(struct survey *survey, const struct error *error)
{
	add_problem(survey, error->message,
		    error->remedy[0] ? error->remedy : "look for the driver's errors in dmesg");
}

static void add_process(cJSON *users, long pid)
{
	char *path = alloc_format("/proc/%ld/comm", pid), name[32] = "";
	FILE *file = fopen(path, "re");
	cJSON *user = add_object(users);

	if (file && fgets(name, sizeof(name), file))
		name[strcspn(name, "\n")] = '\0';
	if (file)
		fclose(file);
	free(path);
	add_text(user, "name", name);
	cJSON_AddNumberToObject(user, "pid", (double)pid);
}

/* The kernel does not tell which of them is master. Only root sees those of other users. */
static void find_users(cJSON *users, const char *node)
{
	struct stat wanted, status;
	glob_t links = { 0 };
	long last = 0;

	if (stat(node, &wanted) == 0)
		glob("/proc/[0-9]*/fd/*", GLOB_NOSORT, NULL, &links);
	for (size_t i = 0; i < links.gl_pathc; i++) {
		long pid = strtol(links.gl_pathv[i] + strlen("/proc/"), NULL, 10);
		char target[sizeof("/dev/dri/")] = "";

		/* The name comes first, since stat() may hang on another program's network file. */
		if (pid != last && pid != getpid() &&
		    readlink(links.gl_pathv[i], target, sizeof(target) - 1) > 0 &&
		    strcmp(target, "/dev/dri/") == 0 && stat(links.gl_pathv[i], &status) == 0 &&
		    status.st_rdev == wanted.st_rdev)
			add_process(users, last = pid);
	}
	globfree(&links);
}

static void judge_holder(struct survey *survey, const struct card *card, const cJSON *users)
{
	char names[256] = "";
	struct error error;
	const cJSON *user;

	cJSON_ArrayForEach (user, users) {
		const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(user, "name"));
		size_t used = strlen(names);

		if (strcmp(name, "vitrine") == 0)
			return;
		snprintf(names + used, sizeof(names) - used, "%s%s", used ? " or " : "", name);
	}
	error_set(&error, "%s: %s holds the display", card->path,
		  names[0] ? names : "another program");
	add_problem(survey, error.message,
		    names[0]
			    ? "stop it; for a desktop: sudo systemctl disable --now display-manager"
			    : "run sudo vitrine probe to see which");
}

/* Returns how many have a display. */
static int add_connectors(struct survey *survey, cJSON *list, const struct card *card)
{
	struct connectors connectors = connectors_read(card);
	int count = 0;

	ARRAY_FOR_EACH (connector, &connectors.all) {
		const drmModeConnector *kernel = connector->kernel;
		bool is_connected = kernel->connection == DRM_MODE_CONNECTED;
		cJSON *entry = add_object(list);
		struct error error;

		add_text(entry, "name", connector->name.text);
		cJSON_AddBoolToObject(entry, "connected", is_connected);

		cJSON *modes = cJSON_AddArrayToObject(entry, "modes");

		for (int i = 0; is_connected && i < kernel->count_modes; i++)
			cJSON_AddItemToArray(
				modes, cJSON_CreateString(mode_label(&kernel->modes[i]).text));
		if (is_connected && kernel->count_modes == 0) {
			error_set(&error, "%s is connected, but lists no modes",
				  connector->name.text);
			error_set_remedy(&error,
					 "try another cable, or add video=%s:1920x1080@60 to "
					 "the kernel's command line",
					 connector->name.text);
			add_error(survey, &error);
		}
		count += connector->has_display;
	}
	connectors_finish(&connectors);
	return count;
}

static bool add_renderer(struct survey *survey, cJSON *entry, const struct card *card)
{
	struct error error = { 0 };
	struct gpu *gpu = gpu_create(card, &error);

	if (!gpu) {
		add_error(survey, &error);
		return false;
	}
	add_text(entry, "renderer", gpu->name);
	cJSON_AddBoolToObject(entry, "software", gpu->is_software);
	if (gpu->is_software) {
		error_set(&error, "%s: the CPU draws, so large models will be slow", card->path);
		add_problem(
			survey, error.message,
			"if there is a GPU, install its firmware and join the \"render\" group");
	}
	gpu_destroy(gpu);
	return true;
}

static void add_card(struct survey *survey, const struct card *card)
{
	bool is_held = !drmIsMaster(card->fd);
	drmVersion *version = drmGetVersion(card->fd);
	cJSON *entry = add_object(survey->cards);

	add_text(entry, "path", card->path);
	add_text(entry, "driver", version ? version->name : "unknown");
	drmFreeVersion(version);
	cJSON_AddBoolToObject(entry, "atomic", card->has_atomic);
	cJSON_AddBoolToObject(entry, "held", is_held);

	cJSON *users = cJSON_AddArrayToObject(entry, "users");
	int displays = add_connectors(survey, cJSON_AddArrayToObject(entry, "connectors"), card);

	/* Opening a free card made us its master. That is needed only to ask the monitors. */
	if (!is_held)
		drmDropMaster(card->fd);
	find_users(users, card->path);
	if (is_held)
		judge_holder(survey, card, users);
	survey->displays += displays;
	if (add_renderer(survey, entry, card))
		survey->usable_displays += displays;
}

static void add_cards(struct survey *survey)
{
	struct card_paths paths = cards_list();

	ARRAY_FOR_EACH (path, &paths.all) {
		struct error error = { 0 };
		struct card *card = card_open(*path, &error);

		if (card) {
			add_card(survey, card);
		} else if (errno != ENOENT) {
			add_error(survey, &error);
			survey->was_refused = true;
		}
		card_close(card);
	}
	card_paths_finish(&paths);
	if (survey->displays > 0 || survey->was_refused)
		return;
	if (cJSON_GetArraySize(survey->cards) > 0)
		add_problem(survey, "no display is connected",
			    "check the cable, and switch the display on and to that input");
	else
		add_problem(survey, "there is no card in /dev/dri that can drive a display",
			    "take nomodeset off the kernel's command line, and install the "
			    "firmware that dmesg asks for");
}

static const char *kind_of(const struct device_traits *traits)
{
	if (traits->is_touch_screen)
		return "touch screen";
	if (traits->is_pointer)
		return "pointer";
	return traits->is_keyboard ? "keyboard" : "other";
}

static void add_inputs(struct survey *survey)
{
	bool was_refused = false, can_steer = false;
	glob_t nodes = { 0 };

	glob(DEVICE_NODES, 0, NULL, &nodes);
	for (size_t i = 0; i < nodes.gl_pathc; i++) {
		int fd = open(nodes.gl_pathv[i], O_RDONLY | O_CLOEXEC | O_NONBLOCK);

		was_refused |= fd < 0 && errno == EACCES;
		if (fd < 0)
			continue;

		struct device_traits traits = device_describe(fd);
		cJSON *entry = add_object(survey->inputs);

		close(fd);
		add_text(entry, "path", nodes.gl_pathv[i]);
		add_text(entry, "name", traits.name);
		add_text(entry, "kind", kind_of(&traits));
		can_steer |= traits.is_pointer || traits.is_keyboard;
	}
	globfree(&nodes);
	if (was_refused)
		add_problem(survey, "this user may not read the input devices",
			    "add the user to the \"input\" group and log in again");
	else if (!can_steer)
		add_problem(survey, "there is no touch screen, mouse or keyboard",
			    "plug one in; a touch screen has a USB cable of its own");
	else if (access("/run/udev/data", F_OK) != 0)
		add_problem(survey, "udev is not running, so no input device will be used",
			    "install the package udev, and reboot");
}

cJSON *survey_machine(void)
{
	cJSON *report = cJSON_CreateObject();
	struct survey survey = { 0 };

	survey.cards = cJSON_AddArrayToObject(report, "cards");
	survey.inputs = cJSON_AddArrayToObject(report, "inputs");
	survey.problems = cJSON_AddArrayToObject(report, "problems");
	add_cards(&survey);
	add_inputs(&survey);
	cJSON_AddNumberToObject(report, "displays", survey.usable_displays);
	return report;
}
