#include "viewer/sitting.h"

#include "base/alloc.h"

struct sitting *sitting_create(const struct options *options, struct error *error)
{
	struct sitting *sitting = alloc_zeroed(1, sizeof(*sitting));

	sitting->options = *options;
	if (!exhibit_load(&sitting->exhibit, &sitting->options, NULL, error)) {
		free(sitting);
		return NULL;
	}
	camera_init(&sitting->camera, &sitting->exhibit.camera, options->size.width,
		    options->size.height);
	tables_init(&sitting->tables);
	exhibit_set_tables(options, &sitting->tables);
	if (!options->reference)
		sitting->scene = scene_create();
	if (sitting_pose(sitting, 0, 0, error))
		return sitting;
	sitting_destroy(sitting);
	return NULL;
}

void sitting_destroy(struct sitting *sitting)
{
	if (!sitting)
		return;
	scene_destroy(sitting->scene);
	exhibit_finish(&sitting->exhibit);
	free(sitting);
}

bool sitting_pose(struct sitting *sitting, double turns, double seconds, struct error *error)
{
	const struct network network = exhibit_network(&sitting->exhibit);

	exhibit_play(&sitting->exhibit, (uint64_t)llround(seconds * 1e6), &sitting->camera,
		     &sitting->tables);
	if (sitting->options.render.transparent)
		sitting->tables.background = (struct rgba){ 0 };

	struct camera camera = sitting->camera;

	camera_turn(&camera, 2 * M_PI * turns);
	exhibit_set_view(&sitting->tables, camera_view(&camera));
	return !sitting->scene || scene_update(sitting->scene, &network, &sitting->tables, error);
}

struct subject sitting_subject(const struct sitting *sitting)
{
	const struct options *options = &sitting->options;

	return (struct subject){ .network = exhibit_network(&sitting->exhibit),
				 .tables = &sitting->tables,
				 .scene = sitting->scene,
				 .width = options->size.width,
				 .height = options->size.height,
				 .samples = options->samples };
}
