/* What each command does when it is given no options. */
#include "check/compare.h"
#include "show/programme.h"
#include "viewer/options/options.h"

/* The picture that the benchmark's peer draws. */
static void use_bench_protocol(struct options *options)
{
	struct material *material = &options->aspects.front.material;

	options->aspects.front.color = color_rgb(1, 1, 1);
	material->ambient = 0.2F;
	material->diffuse = 0.8F;
	material->specular = 0.5F;
	material->specular_power = 50;
	material->half_vector = true;
	options->background = color_rgb(0, 0, 0);
	options->light_set = LIGHTS_HEADLIGHT;
	options->lit_lines = false;
	options->samples = 1;
	options->is_classic = true;
	options->frames = 24;
	options->azimuth = options->elevation = 0;
	options->up = UP_Y;
	options->keeps_highlights = true;
}

void options_init(struct options *options, enum command command)
{
	struct face_aspects *face = &options->aspects.front;

	*options = (struct options){
		.command = command,
		.size = { 1920, 1080 },
		.samples = 4,
		.check = { .failures = "check-failures",
			   .tolerance = COMPARE_USUAL_TOLERANCE,
			   .shard = 1,
			   .shard_count = 1,
			   .max_slowdown = 25,
			   .max_growth = 32 },
		.aspects = aspects_default(),
		.lit_lines = true,
		.background = color_rgb(0.14F, 0.15F, 0.18F),
		.light_set = LIGHTS_STUDIO,
		.exposure = 1,
		.slide = 1,
		.slide_seconds = SHOW_SLIDE_SECONDS,
		.idle_seconds = SHOW_IDLE_SECONDS,
		.turn_speed = SHOW_TURN_SPEED,
		.azimuth = 25,
		.elevation = 18,
		.time = NAN,
	};
	options->aspects.edge.color = color_rgb(0, 0, 0);
	face->color = color_rgb(0.91F, 0.9F, 0.88F);
	face->shading = SHADING_PHONG;
	face->reflectance = REFLECTANCE_SPECULAR;
	/* Under the studio lights, these bring white to just below full brightness. */
	face->material.ambient = 0.24F;
	face->material.diffuse = 0.8F;
	face->material.specular = 0.12F;
	face->material.specular_power = 30;
	face->material.diffuse_power = 4.8F;
	if (command == COMMAND_BENCH)
		use_bench_protocol(options);
	if (command == COMMAND_CHECK) {
		options->size.width = 640;
		options->size.height = 480;
		options->frames = 5;
	}
}
