#include "viewer/options/scene-options.h"

#include <string.h>

#include "base/alloc.h"
#include "viewer/options/option-table.h"
#include "viewer/options/value-types.h"

#define LIGHT(name, type, member, help)                                       \
	{                                                                     \
		name, type, offsetof(struct light_option, member), help, NULL \
	}

struct light_option {
	int32_t type, follows_view;
	struct color color;
	struct vec3 position, direction;
	double attenuation[2], concentration, spread;
};

static const struct option_info light_type =
	LIGHT("type",
	      CHOICES("TYPE", { "ambient", LIGHT_AMBIENT }, { "directional", LIGHT_DIRECTIONAL },
		      { "positional", LIGHT_POSITIONAL }, { "spot", LIGHT_SPOT }),
	      type, "");

const struct option_info light_settings[] = {
	LIGHT("color", COLOR, color, "White unless set"),
	LIGHT("position", COORDINATES("X,Y,Z", 3), position, "The origin unless set"),
	LIGHT("direction", COORDINATES("X,Y,Z", 3), direction,
	      "The way that the light travels; 0,0,-1 unless set"),
	LIGHT("attenuation", NUMBERS(DOUBLES, "A,B", 2, 0, MAX_COORDINATE), attenuation,
	      "Divides the light by A + B x distance; 1,0 unless set"),
	LIGHT("concentration", NUMBERS(DOUBLES, "N", 1, 0, 1000), concentration,
	      "A spot's exponent; 1 unless set"),
	LIGHT("spread", DEGREES(0, 90), spread, "From a spot's axis to its rim; 30 unless set"),
	LIGHT("space", CHOICES("SPACE", { "model", false }, { "view", true }), follows_view,
	      "What the light is fixed to; the model unless set"),
	{ 0 },
};

static bool set_light(const struct option_info *setting, const char *text,
		      struct light_option *light, struct error *error)
{
	if (option_set(setting, text, light, error))
		return true;
	error_prefix(error, "%s ", setting->name);
	return false;
}

/* Cuts up `text`. */
static bool parse_light(char *text, struct light_option *light, struct error *error)
{
	if (!set_light(&light_type, strsep(&text, ":"), light, error))
		return false;
	while (text) {
		char *value = strsep(&text, ":");
		const char *key = strsep(&value, "=");
		const struct option_info *setting = light_settings;

		while (setting->name && strcmp(setting->name, key) != 0)
			setting++;
		if (!setting->name) {
			error_set(error, "has no setting \"%s\"", key);
			error_set_remedy(error, "--help lists them");
			return false;
		}
		if (!set_light(setting, value ? value : "", light, error))
			return false;
	}
	return vec3_length(light->direction) > 0 || FAIL(error, "direction must not be 0,0,0");
}

bool options_add_light(struct options *options, const char *text, struct error *error)
{
	struct light_option light = {
		.color = color_rgb(1, 1, 1),
		.direction = { 0, 0, -1 },
		.attenuation = { 1, 0 },
		.concentration = 1,
		.spread = 30,
	};
	char *copy = alloc_string(text);
	bool parsed = parse_light(copy, &light, error);

	free(copy);
	if (!parsed)
		return false;
	if (options->light_count == OPTIONS_MAX_LIGHTS)
		return FAIL(error, "can be given at most %d times", OPTIONS_MAX_LIGHTS);
	options->lights[options->light_count++] = (struct light){
		.type = (enum light_type)light.type,
		.color = light.color.direct,
		.follows_view = light.follows_view,
		.position = light.position,
		.direction = vec3_normalize(light.direction),
		.attenuation = { light.attenuation[0], light.attenuation[1] },
		.concentration = light.concentration,
		.spread = radians(light.spread),
	};
	return true;
}

bool options_add_clip(struct options *options, const char *text, struct error *error)
{
	struct clip_option clip = { 0 };

	if (!option_set(&(struct option_info){ .type = PLANE }, text, &clip, error))
		return false;
	if (vec3_length(clip.normal) == 0)
		return FAIL(error, "needs a normal that is not 0,0,0");
	if (options->clip_count == CLIP_MAX_PLANES)
		return FAIL(error, "can be given at most %d times", CLIP_MAX_PLANES);
	options->clips[options->clip_count++] = clip;
	return true;
}

bool options_set_range(struct options *options, const char *text, struct error *error)
{
	double *range = options->coloring.range;

	return option_set(&(struct option_info){ .type = RANGE }, text, range, error) &&
	       (range[0] < range[1] || FAIL(error, "needs a LOW that is below its HIGH"));
}
