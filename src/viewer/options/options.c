#include "viewer/options/options.h"

#include <string.h>

#include "base/array.h"
#include "base/log.h"
#include "import/import.h"
#include "import/radiance.h"
#include "phigs/archive/load.h"
#include "script/world.h"
#include "viewer/options/option-table.h"
#include "viewer/render/naming.h"

#define BACK_PREFIX "back-"

/* One option as it was given. */
struct setting {
	const struct option_group *group;
	const struct option_info *option;
	bool is_back;
	const char *value;
};

struct parser {
	char **words; /* Those not yet read. Ends with NULL. */
	ARRAY(struct setting) settings;
	struct options *options;
	struct error *error;
};

static bool starts_with(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* `name` ends at '=' or at its end. */
static bool find_option(const char *name, struct setting *setting)
{
	setting->is_back = starts_with(name, BACK_PREFIX);
	if (setting->is_back)
		name += strlen(BACK_PREFIX);

	size_t length = strcspn(name, "=");

	for (const struct option_group *group = option_groups; group->title; group++) {
		for (const struct option_info *option = group->options; option->name; option++) {
			if (strlen(option->name) != length || !starts_with(name, option->name))
				continue;
			setting->group = group;
			setting->option = option;
			return group->has_back || !setting->is_back;
		}
	}
	return false;
}

static const char *long_form(const char *word)
{
	if (strcmp(word, "-h") == 0)
		return "--help";
	return strcmp(word, "-o") == 0 ? "--output" : word;
}

static bool refuse(const struct parser *parser, const char *problem, const char *word)
{
	const char *command = command_infos[parser->options->command].name;

	error_set(parser->error, "%s: %s", word, problem);
	error_set_remedy(parser->error, "see vitrine %s%s--help", command, *command ? " " : "");
	return false;
}

/* Unlike getopt_long(), this takes no abbreviations, which a new option would break. */
static bool read_option(struct parser *parser, const char *word)
{
	const char *full = long_form(word);
	const char *equals = strchr(word, '=');
	struct setting setting = { .value = "" };

	if (!starts_with(full, "--") || !find_option(full + 2, &setting))
		return refuse(parser, "unknown option", word);
	if (!option_group_applies(setting.group, parser->options->command))
		return refuse(parser, "this command has no such option", word);
	if (setting.option->type->kind == VALUE_SWITCH) {
		if (equals)
			return refuse(parser, "this option takes no value", word);
	} else {
		setting.value = equals ? equals + 1 : *parser->words++;
		if (!setting.value || !*setting.value)
			return refuse(parser, "this option needs a value", word);
	}
	ARRAY_PUSH(&parser->settings, setting);
	return true;
}

static bool takes_many_files(enum command command)
{
	return strstr(command_infos[command].operands, "...") != NULL;
}

static bool read_words(struct parser *parser)
{
	struct options *options = parser->options;
	bool options_ended = false;

	options->files = parser->words;
	while (*parser->words) {
		char *word = *parser->words++;

		if (!options_ended && strcmp(word, "--") == 0) {
			options_ended = true;
		} else if (!options_ended && word[0] == '-') {
			if (!read_option(parser, word))
				return false;
		} else if (options->file && !takes_many_files(options->command)) {
			return refuse(parser, "only one file can be given", word);
		} else {
			/* The list grows over the words that have been read. */
			options->files[options->file_count++] = word;
			options->file = options->files[0];
		}
	}
	return true;
}

static bool apply_settings(const struct parser *parser, bool back)
{
	size_t to_back = offsetof(struct aspects, back) - offsetof(struct aspects, front);
	char *base = (char *)parser->options + (back ? to_back : 0);

	ARRAY_FOR_EACH (setting, &parser->settings) {
		const struct option_info *option = setting->option;

		if (setting->is_back != back)
			continue;
		if (option->add ? !option->add(parser->options, setting->value, parser->error)
				: !option_set(option, setting->value, base, parser->error)) {
			error_prefix(parser->error, "--%s%s ", back ? BACK_PREFIX : "",
				     option->name);
			return false;
		}
		parser->options->aspects.distinguish_faces |= back;
	}
	return true;
}

/* Whether an option whose name starts so was given, for that side. */
static bool was_given_for(const struct parser *parser, bool back, const char *prefix)
{
	ARRAY_FOR_EACH (setting, &parser->settings) {
		if (setting->is_back == back && starts_with(setting->option->name, prefix))
			return true;
	}
	return false;
}

static bool was_given(const struct parser *parser, const char *prefix)
{
	return was_given_for(parser, false, prefix);
}

/* These would do nothing, or something else, under the shading that a file may want. */
static bool asks_for_classic_lighting(const struct parser *parser)
{
	static const char *const prefixes[] = { "shading",  "reflectance", "ambient", "diffuse",
						"specular", "half-vector", "light" };

	for (size_t i = 0; i < ARRAY_LENGTH(prefixes); i++) {
		if (was_given(parser, prefixes[i]) || was_given_for(parser, true, prefixes[i]))
			return true;
	}
	return false;
}

/* What some options mean for others. */
static void apply_implications(const struct parser *parser)
{
	struct options *options = parser->options;
	struct aspects *aspects = &options->aspects;

	options->ignore_colors = was_given(parser, "color");
	options->has_background = was_given(parser, "background");
	options->keeps_highlights |= was_given(parser, "specular");
	options->color_backs =
		was_given_for(parser, true, "") && !was_given_for(parser, true, "color");
	options->sets_pace = was_given(parser, "slide-time") || was_given(parser, "idle-time") ||
			     was_given(parser, "turn-speed");
	options->holds_metallic = was_given(parser, "metallic");
	options->holds_roughness = was_given(parser, "roughness");
	if (!was_given(parser, "shading") &&
	    (options->holds_metallic || options->holds_roughness || options->environment_file ||
	     was_given(parser, "exposure")))
		aspects->front.shading = SHADING_PBR;
	options->is_classic = (options->is_classic || asks_for_classic_lighting(parser)) &&
			      aspects->front.shading != SHADING_PBR;
	options->fits_markers =
		options->command != COMMAND_BENCH && !was_given(parser, "marker-size");
	if (options->light_count > 0 && !was_given(parser, "lights"))
		options->light_set = LIGHTS_NONE;
	if (was_given(parser, "azimuth") && !was_given(parser, "elevation"))
		options->elevation = 0;
	if (was_given(parser, "elevation") && !was_given(parser, "azimuth"))
		options->azimuth = 0;
	aspects->edges_visible |= was_given(parser, "edge-");
	aspects->back = aspects->front;
	aspects->line.color = aspects->marker.color = aspects->front.color;
	aspects->stroke_material = aspects->front.material;
	if (options->lit_lines)
		aspects->stroke_reflectance = aspects->front.reflectance;
}

static void classify_settings(const struct parser *parser)
{
	ARRAY_FOR_EACH (setting, &parser->settings) {
		bool sets_picture = option_group_applies(setting->group, COMMAND_RENDER) &&
				    !setting->group->leaves_picture;

		parser->options->check.sets_picture |= sets_picture;
		parser->options->check.sets_run |= !sets_picture;
	}
}

/* Flags that do nothing with, or without, another. Each name has a blank on both sides. */
static const struct idle_rule {
	const char *flags;
	bool when_given;
	const char *other;
} idle_rules[] = {
	{ " connector mode rotate calibration sleep-after sleep-between no-wait fallback ", true,
	  "headless" },
	{ " device ", true, "reference" },
	{ " update junit html failures soak ", true, "list" },
	{ " golden frames ", true, "soak" },
	{ " max-slowdown max-growth ", false, "soak" },
};

/* They are not refused, so that one line of options can serve several ways of running. */
static void warn_of_idle_flags(const struct parser *parser)
{
	ARRAY_FOR_EACH (setting, &parser->settings) {
		char *name = alloc_format(" %s ", setting->option->name);

		for (size_t i = 0; i < ARRAY_LENGTH(idle_rules); i++) {
			const struct idle_rule *rule = &idle_rules[i];

			if (strstr(rule->flags, name) &&
			    was_given(parser, rule->other) == rule->when_given)
				log_message("warning: --%s has no effect %s --%s",
					    setting->option->name,
					    rule->when_given ? "with" : "without", rule->other);
		}
		free(name);
	}
	if (parser->options->command == COMMAND_SHOW && was_given(parser, "size") &&
	    !parser->options->headless && !parser->options->fallback)
		log_message("warning: --size has no effect on a display; --mode chooses its size");
}

bool options_is_input_name(const char *path)
{
	return import_is_model_name(path) || script_is_file(path) || archive_is_file(path);
}

static bool names_another_format(const char *path)
{
	static const char *const extensions[] = {
		".jpg",	 ".jpeg", ".webp", ".gif", ".bmp", ".tif",
		".tiff", ".exr",  ".svg",  ".pdf", ".mp4", ".webm"
	};
	const char *dot = strrchr(path, '.');

	for (size_t i = 0; dot && i < ARRAY_LENGTH(extensions); i++) {
		if (strcasecmp(dot, extensions[i]) == 0)
			return true;
	}
	return false;
}

static bool check_operands(const struct parser *parser)
{
	const struct options *options = parser->options;
	const char *command = command_infos[options->command].name;
	const char *picture = options->output ? options->output : options->fallback;

	if (options->help || options->version || options->command == COMMAND_SEND)
		return true;
	if (options->command == COMMAND_PROBE)
		return !options->file ||
		       refuse(parser, "this command takes no file", options->file);
	if (picture && options_is_input_name(picture))
		return refuse(parser, "the picture is a PNG, and must not replace a model",
			      picture);
	if (picture && names_another_format(picture))
		return refuse(parser, "only PNG files are written, and --raw frames for ffmpeg",
			      picture);
	if (options->file && options->demo)
		return refuse(parser, "a file cannot be given with --demo", options->file);
	if (options->command == COMMAND_CHECK)
		return options_suit_check(options, parser->error);
	if (options->command != COMMAND_SHOW && !options->file && !options->demo)
		return refuse(parser, "this command needs a file", command);
	if (options->command == COMMAND_RENDER && !options->output)
		return refuse(parser, "this command needs -o OUT.png", command);
	if (options->command == COMMAND_BENCH && options->output &&
	    strcmp(options->output, "-") == 0)
		return refuse(parser, "standard output is taken by the report", "--output");
	return options->command != COMMAND_RENDER || naming_check(options, parser->error);
}

static enum command find_command(const char *word)
{
	for (enum command command = COMMAND_SHOW + 1; command < COMMAND_COUNT; command++) {
		if (word && strcmp(word, command_infos[command].name) == 0)
			return command;
	}
	return COMMAND_SHOW;
}

bool options_parse(char **words, struct options *options, struct error *error)
{
	enum command command = find_command(words[0]);
	struct parser parser = { words + (command != COMMAND_SHOW), { 0 }, options, error };

	options_init(options, command);

	bool parsed = read_words(&parser) && apply_settings(&parser, false);

	if (parsed) {
		apply_implications(&parser);
		classify_settings(&parser);
		parsed = apply_settings(&parser, true) && check_operands(&parser);
	}
	if (parsed)
		warn_of_idle_flags(&parser);
	ARRAY_FINISH(&parser.settings);
	return parsed;
}

bool options_load(struct options *options, struct error *error)
{
	return !options->environment_file ||
	       (options->environment = radiance_keep(options->environment_file, error));
}
